# Three nodes, PostgreSQL, NATS and a load balancer, on http://localhost:8080. See docs/cluster.md.
name: othello-cluster

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-node: &node
  <<: *service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file:
    - path: ../.env
      required: false
  environment:
    OTHELLO_DATABASE: postgres://othello@postgres/othello
    PGPASSWORD: &password ${DATABASE_PASSWORD:?put DATABASE_PASSWORD=something-long in .env}
    OTHELLO_NATS: nats://nats:4222
    # Docker's networks. Only the load balancer is reached from outside.
    OTHELLO_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }
  stop_grace_period: 10s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node1: *node
  node2: *node
  node3: *node

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: othello
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, othello]
      interval: 2s
      retries: 30

  nats:
    <<: *service
    image: nats:2

  balancer:
    <<: *service
    image: caddy:2
    environment:
      NODES: node1:8080 node2:8080 node3:8080
    volumes:
      - ./cluster.Caddyfile:/etc/caddy/Caddyfile:ro,z
    ports:
      # A firewall such as ufw does not cover a published port. BIND=0.0.0.0 in .env lets other computers in.
      - "${BIND:-127.0.0.1}:${PORT:-8080}:8080"

volumes:
  database:
