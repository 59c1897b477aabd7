module speed

go 1.19

require rhguard v0.0.0

replace rhguard => ../../../bindings/go
