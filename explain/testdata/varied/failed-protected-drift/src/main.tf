module "db" {
source = "./db"
}
