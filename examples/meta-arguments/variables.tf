variable "services" {
  type    = list(string)
  default = ["api", "cache", "web"]
}
