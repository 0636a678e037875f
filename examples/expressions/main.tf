resource "terraform_data" "bucket" {
  triggers_replace = "logs-${formatdate("YYYYMMDD", timestamp())}"
}
