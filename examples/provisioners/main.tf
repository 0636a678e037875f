variable "release" {
  type    = string
  default = "v1"
}

resource "terraform_data" "deploy" {
  input            = var.release
  triggers_replace = var.release

  provisioner "local-exec" {
    command     = "echo \"install $RELEASE\" >> deploy.log"
    environment = { RELEASE = self.input }
  }

  provisioner "local-exec" {
    command = "test -f ready"
  }

  provisioner "local-exec" {
    when        = destroy
    command     = "echo \"remove $RELEASE\" >> deploy.log"
    environment = { RELEASE = self.input }
  }
}
