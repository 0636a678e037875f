variable "services" {
  type = map(object({
    port   = number
    public = optional(bool, false)
  }))

  default = {
    api = { port = 8080, public = true }
    db  = { port = 5432 }
    web = { port = 443, public = true }
  }
}

variable "sizes" {
  type    = map(string)
  default = { dev = "small", prod = "large" }
}
