# A public server behind Caddy: `docker compose up -d`.
# Put DOMAIN and any TABLEE_* setting in a file named .env, beside this one. See docs/hosting.md.
name: tablee

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  # Unlike the default driver, this one rotates its files.
  logging:
    driver: local

services:
  tablee:
    <<: *service
    build:
      context: .
      dockerfile: server/deploy/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      TABLEE_PUBLIC: ${TABLEE_PUBLIC:-true}
      TABLEE_PORT: "4930"
      # Docker picks Caddy's address among these. No port is published, so no stranger has one.
      TABLEE_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7
    volumes:
      - data:/data
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]

  caddy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:-:80}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    ports: ["80:80", "443:443"]
    volumes:
      - ./server/deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    # Without it, Docker passes on all IPv6 visitors as one address, and they share its limits.
    enable_ipv6: ${IPV6:-false}

volumes:
  data:
  certificates:
