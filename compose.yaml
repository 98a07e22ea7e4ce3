# `docker compose up` serves http://localhost:8080. With a line DOMAIN=othello.example.org in a file .env beside
# this one, it serves https://othello.example.org instead. See docs/deploy.md.
name: othello
include:
  - docker/compose${DOMAIN:+.https}.yaml
