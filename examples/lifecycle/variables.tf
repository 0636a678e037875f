variable "image" {
  type    = string
  default = "v1"
}

variable "engine" {
  type    = string
  default = "postgres-16"
}

variable "replicas" {
  type    = number
  default = 2
}
