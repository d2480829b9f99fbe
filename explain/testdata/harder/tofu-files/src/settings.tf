locals {
  tier = "archive"
}
