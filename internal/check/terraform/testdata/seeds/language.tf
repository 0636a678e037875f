terraform {
  required_version = ">= 1.5"
}

variable "environment" {
  type        = string
  description = "Where this runs."
  default     = "dev"
  nullable    = false

  validation {
    condition     = contains(["dev", "prod"], var.environment)
    error_message = "Use dev or prod."
  }
}

variable "replicas" {
  type    = number
  default = 2
}

variable "services" {
  type = map(object({
    port   = number
    public = optional(bool, false)
    zones  = list(string)
  }))
  default = {
    web = { port = 80, zones = ["a", "b"] }
  }
}

locals {
  prefix = "app-${var.environment}"
  ports  = [for service in var.services : service.port]
  tags   = merge({ team = "web" }, { environment = upper(var.environment) })
}

resource "terraform_data" "service" {
  for_each = var.services
  input    = "${local.prefix}-${each.key}:${each.value.port}"

  lifecycle {
    create_before_destroy = true
    ignore_changes        = [input]
  }
}

resource "terraform_data" "replica" {
  count            = var.replicas
  triggers_replace = [cidrsubnet("10.0.0.0/16", 8, count.index + 1), local.ports]
  depends_on       = [terraform_data.service]

  lifecycle {
    replace_triggered_by = [terraform_data.service]

    precondition {
      condition     = var.replicas > 0 && length(local.prefix) < 30
      error_message = "Too few, or too long."
    }
  }
}

output "first" {
  value       = terraform_data.replica[0].id
  description = "The first replica."
}

output "summary" {
  value     = join(", ", [local.tags.team, var.environment == "prod" ? "live" : "test"])
  sensitive = false
}
