login = "CANARY-login-old" # was CANARY-comment
pin = "771"
obj = { host = "db.example.com", inner = "CANARY-obj-old" }
plain_cfg = { size = "1.4.2", db_password = "zq771" }
