
module "outer" {
source = "./o"

}
