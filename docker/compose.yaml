# Plain HTTP, for one computer or a local network.
name: othello

services:
  othello:
    extends: { file: server.yaml, service: othello }
    ports:
      # A firewall such as ufw does not cover a published port. BIND=0.0.0.0 in .env lets other computers in.
      - "${BIND:-127.0.0.1}:${PORT:-8080}:8080"

volumes:
  data:
