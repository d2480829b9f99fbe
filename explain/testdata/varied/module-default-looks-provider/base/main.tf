module "c" { source = "./c" }
