login = "CANARY-login-new" # was CANARY-comment
pin = "882"
obj = { host = "db.example.com", inner = "CANARY-obj-new" }
plain_cfg = { size = "1.5.0", db_password = "zq882" }
