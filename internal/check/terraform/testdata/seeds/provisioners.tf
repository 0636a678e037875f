variable "host" {
  type    = string
  default = "server.example"
}

resource "terraform_data" "setup" {
  input = var.host

  connection {
    type = "ssh"
    host = self.input
    port = 22
  }

  provisioner "local-exec" {
    command     = "echo ${self.id}"
    interpreter = ["sh", "-c"]
    working_dir = path.module
    on_failure  = continue

    environment = {
      STAGE = terraform.workspace
    }
  }

  provisioner "file" {
    content     = jsonencode({ host = var.host })
    destination = "/tmp/host.json"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.input}"
  }
}

moved {
  from = terraform_data.install
  to   = terraform_data.setup
}

check "named" {
  assert {
    condition     = startswith(var.host, "server")
    error_message = "An odd name."
  }
}
