module rhguard

go 1.19
