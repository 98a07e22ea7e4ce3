# The server as both Compose files run it. They add how it is reached.
services:
  othello:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    env_file:
      - path: ../.env
        required: false
    volumes:
      - data:/data
    # The server ends within 5 seconds of SIGTERM.
    stop_grace_period: 10s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Unlike Docker's default, this driver rotates its logs.
    logging:
      driver: local
