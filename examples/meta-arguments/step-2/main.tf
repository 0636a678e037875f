resource "terraform_data" "service" {
  for_each = toset(var.services)

  triggers_replace = each.key
}

moved {
  from = terraform_data.service[0]
  to   = terraform_data.service["api"]
}

moved {
  from = terraform_data.service[1]
  to   = terraform_data.service["cache"]
}

moved {
  from = terraform_data.service[2]
  to   = terraform_data.service["web"]
}
