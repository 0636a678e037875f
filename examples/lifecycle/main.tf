resource "terraform_data" "server" {
  triggers_replace = var.image

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "pool" {
  input = var.replicas

  lifecycle {
    ignore_changes = [input]
  }
}
