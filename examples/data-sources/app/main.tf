resource "terraform_data" "gate" {}

data "terraform_remote_state" "direct" {
  backend = "local"
  config  = { path = "../network/terraform.tfstate" }
}

data "terraform_remote_state" "gated" {
  backend = "local"
  config  = { path = "../network/terraform.tfstate" }

  depends_on = [terraform_data.gate]
}

resource "terraform_data" "subnet" {
  input = cidrsubnet(data.terraform_remote_state.direct.outputs.cidr, 8, 1)
}
