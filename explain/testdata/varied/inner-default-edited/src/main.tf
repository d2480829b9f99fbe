module "o" {
source = "./o"
}
