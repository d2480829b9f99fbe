serve ${port}
