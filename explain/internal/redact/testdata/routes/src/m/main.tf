variable "cred" { sensitive = true }
variable "short" { sensitive = true }
variable "anything" {}
resource "null_resource" "in" { triggers = { a = var.cred } }
resource "null_resource" "short" { triggers = { a = var.short } }
resource "null_resource" "named" { triggers = { password = var.anything } }
output "o" { value = nonsensitive(var.cred) }
