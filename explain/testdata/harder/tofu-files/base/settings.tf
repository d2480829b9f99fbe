locals {
  tier = "standard"
}
