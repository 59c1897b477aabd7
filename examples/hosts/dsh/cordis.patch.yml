# rh-guard: begin
- insert:
    - id: rh-guard
      name: "/home/ada/.dsh/rh-guard.mts"
# rh-guard: end
