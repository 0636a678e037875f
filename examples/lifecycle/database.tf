resource "terraform_data" "database" {
  triggers_replace = var.engine

  lifecycle {
    prevent_destroy = true
  }
}
