# Every role in a container of its own. The secrets have no defaults: docs/deployment.md shows how to make docker/.env.
name: breathzone

x-settings: &settings
  BREATHZONE_DATABASE_URL: postgresql://breathzone:${POSTGRES_PASSWORD:?}@postgres/breathzone
  BREATHZONE_REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis
  BREATHZONE_MODELS_URL: http://models:3000
  BREATHZONE_MODELS_TOKEN: ${BREATHZONE_MODELS_TOKEN:?}
  # Passed on where they are set.
  BREATHZONE_PUBLIC_URL:
  BREATHZONE_PUSH_CONTACT:
  BREATHZONE_ALLOWED_ORIGINS:
  BREATHZONE_ALLOW_PRIVATE_WEBHOOKS:
  BREATHZONE_SILENT_AFTER_HOURS:
  BREATHZONE_CLOCK_RESET_DAYS:
  BREATHZONE_REQUESTS_PER_SECOND:
  BREATHZONE_DATABASE_POOL_SIZE:
  BREATHZONE_HUNG_AFTER_S:
  BREATHZONE_LOG_LEVEL:

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Rotates, which the default driver does not.

x-role: &role
  <<: *service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment: *settings
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-health: &health
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

services:
  postgres:
    <<: *service
    image: postgres:18
    command:
      - postgres
      - --max_connections=200
      - --shared_buffers=512MB
      - --max_wal_size=4GB
      - --jit=off
      - --autovacuum_naptime=10s
      - --max_locks_per_transaction=512
      - --timezone=UTC
      - --log_timezone=UTC
      - --log_min_error_statement=panic
      - --log_parameter_max_length=0
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: breathzone
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    shm_size: 256mb
    stop_grace_period: 1m
    volumes: ["database:/var/lib/postgresql"]
    healthcheck:
      <<: *health
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=breathzone]

  redis:
    <<: *service
    image: redis:8
    command:
      [redis-server, --requirepass, "${REDIS_PASSWORD:?}", --save, "", --maxmemory, 512mb, --maxmemory-policy, volatile-lru]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, -e, ping]

  migrate:
    <<: *role
    command: [migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  api:
    <<: *role
    command: [api, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *settings
      BREATHZONE_ADMIN_KEY: ${BREATHZONE_ADMIN_KEY:?}
    ports: ["${API_ADDRESS:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *health
      # Covers the workers too, which have no port to ask.
      test: [CMD, breathzone, status, --url, "http://127.0.0.1:8000"]

  models:
    <<: *role
    command: [models, --host, 0.0.0.0, --port, "3000"]
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:3000/readyz')"]

  fold:
    <<: *role
    command: [worker, fold]

  jobs:
    <<: *role
    command: [worker, jobs]

  training:
    <<: *role
    command: [worker, training]
    cpu_shares: 64 # Niceness counts only inside one container.

  scheduler:
    <<: *role
    command: [scheduler]

  mqtt:
    <<: *role
    profiles: [mqtt]
    command: [mqtt]
    environment:
      <<: *settings
      BREATHZONE_MQTT_SUBSCRIPTIONS:

volumes:
  database:
