variable "login" { sensitive = true }
variable "pin" { sensitive = true }
variable "obj" { sensitive = true }
variable "plain_cfg" {}
locals {
  # CANARY-comment
  neutral = "CANARY-local-new"
  tiny    = "xk882"
  marked  = sensitive("yk882")
  by_env  = { prod = "CANARY-prod-new", dev = "CANARY-dev-new" }
  tail    = "CANARY-tail-new"
  script  = <<-EOT
    run app:1.5.0
    login ${nonsensitive(var.login)}
    export API_TOKEN=CANARY-heredoc-new
  EOT
}
variable "env" { default = "prod" }
module "m" {
  source   = "./m"
  cred     = "CANARY-arg-new"
  short    = "wk882"
  anything = "vk882"
}
resource "null_resource" "a" { triggers = { admin_password = local.neutral } }
resource "null_resource" "b" { triggers = { admin_password = local.tiny } }
resource "null_resource" "c" { triggers = { x = local.marked } }
resource "null_resource" "d" { triggers = { password = local.by_env[var.env] } }
resource "null_resource" "e" { triggers = { s = local.script } }
resource "null_resource" "f" { triggers = { s = base64encode(local.script) } }
resource "null_resource" "g" { triggers = { s = "x ${module.m.o} 1.5.0" } }
resource "null_resource" "h" { triggers = { s = "p${var.pin}" } }
resource "null_resource" "i" { triggers = { s = var.obj.inner } }
resource "null_resource" "j" { triggers = { s = var.plain_cfg.db_password } }
resource "null_resource" "k" { triggers = { password = "${var.env}-${local.tail}" } }
resource "null_resource" "l" { triggers = { url = "postgres://app:${local.dbp}@db/1.5.0" } }
locals { dbp = "uk882" }
resource "terraform_data" "n" { triggers_replace = [{ name = "DB_PASSWORD", value = local.nv }] }
locals { nv = "tk882" }
resource "null_resource" "o" { triggers = { s = sha256(var.login) } }
resource "null_resource" "p" { triggers = { s = base64gzip(local.script) } }
resource "null_resource" "q" { triggers = { s = upper(nonsensitive(var.login)) } }
