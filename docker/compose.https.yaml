# HTTPS on a Linux machine that DOMAIN points to.
#
# Both containers use the machine's own network. Through a published port, Caddy would see every IPv6 visitor as
# Docker's gateway, and they would share one address's limits. The server listens on loopback only.
name: othello

services:
  othello:
    extends: { file: server.yaml, service: othello }
    network_mode: host
    environment:
      OTHELLO_LISTEN: 127.0.0.1:${SERVER_PORT:-17080}
      OTHELLO_PUBLIC_URL: https://${DOMAIN:?put DOMAIN=your.domain in .env}
      OTHELLO_TRUSTED_PROXIES: 127.0.0.1
      # For the terminal client in the container.
      OTHELLO_SERVER: http://127.0.0.1:${SERVER_PORT:-17080}

  caddy:
    image: caddy:2
    restart: unless-stopped
    network_mode: host
    environment:
      DOMAIN: ${DOMAIN}
      PORT: ${SERVER_PORT:-17080}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    stop_grace_period: 10s
    cap_drop: [ALL]
    # To listen on 80 and 443, and to read the Caddyfile whoever owns the checkout.
    cap_add: [NET_BIND_SERVICE, DAC_OVERRIDE]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
  certificates:
