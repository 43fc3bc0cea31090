# The same level, with the launcher and the lock left for the player to find.
include: star_key_lock.yaml
bodies:
  - name: hero
    script: [go_to: key, go_to: flag]
