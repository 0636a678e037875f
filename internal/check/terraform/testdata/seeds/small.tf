terraform {
  required_providers {
    random = {
      source  = "hashicorp/random"
      version = ">= 3.0"
    }
  }
}

variable "names" {
  type    = set(string)
  default = ["a", "b"]
}

resource "random_pet" "name" {
  length    = 2
  separator = "-"
  keepers   = { generation = 1 }
}

resource "random_integer" "port" {
  min = 1024
  max = 2048
}

resource "time_sleep" "pause" {
  create_duration = "1s"
  depends_on      = [random_pet.name]
}

resource "tls_private_key" "server" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "server" {
  private_key_pem       = tls_private_key.server.private_key_pem
  validity_period_hours = 24
  allowed_uses          = ["server_auth"]

  subject {
    common_name = format("%s.example", random_pet.name.id)
  }
}

resource "local_file" "note" {
  for_each = var.names
  filename = "${path.module}/${each.value}.txt"
  content  = trimspace(tls_self_signed_cert.server.cert_pem)
}

resource "null_resource" "watch" {
  triggers = {
    port = random_integer.port.result
  }
}

output "certificate" {
  value = tls_self_signed_cert.server.validity_end_time
}
