serve --tls ${port}
