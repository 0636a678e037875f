resource "terraform_data" "service" {
  count = length(var.services)

  triggers_replace = var.services[count.index]
}
