resource "terraform_data" "server" {
  input            = "web-${var.environment}"
  triggers_replace = var.image
}

output "server_name" {
  value = terraform_data.server.output
}
