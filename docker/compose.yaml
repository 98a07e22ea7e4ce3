# Plain HTTP, for one computer or a local network.
name: othello

services:
  othello:
    extends: { file: server.yaml, service: othello }
    ports:
      - "${PORT:-8080}:8080"

volumes:
  data:
