region = "us"
note = "m"
