# A public server behind Caddy: `docker compose up -d`.
# Put DOMAIN and any TABLEE_* setting in a file named .env, beside this one. See docs/hosting.md.
# For a cluster, add COMPOSE_PROFILES=cluster, CLUSTER_PASSWORD and NODES. See docs/cluster.md.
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
      TABLEE_BACKUP_HOURS: ${TABLEE_BACKUP_HOURS:-24}
      # Docker picks Caddy's address among these. No port is published, so no stranger has one.
      TABLEE_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7
      TABLEE_DATABASE: ${TABLEE_DATABASE:-${CLUSTER_PASSWORD:+postgresql://tablee:${CLUSTER_PASSWORD}@postgres:5432/tablee}}
      TABLEE_BUS: ${TABLEE_BUS:-${CLUSTER_PASSWORD:+redis://:${CLUSTER_PASSWORD}@valkey:6379}}
    scale: ${NODES:-1}
    depends_on:
      postgres: { condition: service_healthy, required: false }
      valkey: { condition: service_healthy, required: false }
    networks: [default, backends]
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
      BALANCE: list${CLUSTER_PASSWORD:+_from_dns}
    # The last is for HTTP/3, which Caddy advertises.
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./server/deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  # Neither of these starts without a password. Asking for one with `:?` would stop the single
  # server too, since Compose reads the variables of every profile.
  postgres:
    <<: *service
    profiles: [cluster]
    image: postgres:18
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${CLUSTER_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql
    networks: [backends]
    shm_size: 256mb
    healthcheck:
      # Over TCP, which stays shut while the image is still creating the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tablee]
      interval: 5s
      start_period: 60s

  valkey:
    <<: *service
    profiles: [cluster]
    image: valkey/valkey:9
    user: valkey
    environment:
      REDISCLI_AUTH: ${CLUSTER_PASSWORD:-}
    # It only carries messages, so it keeps nothing on disk.
    command:
      - sh
      - -c
      - exec valkey-server --save '' --requirepass "$${REDISCLI_AUTH:?set CLUSTER_PASSWORD in .env}"
    networks: [backends]
    read_only: true
    cap_drop: [ALL]
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s

networks:
  backends:
    internal: true
  default:
    # Without it, Docker passes on all IPv6 visitors as one address, and they share its limits.
    enable_ipv6: ${IPV6:-false}

volumes:
  data:
  certificates:
  postgres:
