openapi: 3.1.0
info:
  title: Breathzone
  description: 'Personal PM2.5 exposure and forecasts from wearable sensors.


    Times are RFC 3339 with an offset, and are returned in UTC. Concentrations are µg/m³, `rh` is % and `temperature` is

    °C. Errors are RFC 9457 problem documents with a stable `code`. Another tenant''s or another user''s id is 404.

    '
  version: 0.1.0
paths:
  /readings:
    post:
      tags:
      - readings
      summary: Upload Readings
      description: 'Answers once the readings are durable. A bad reading is rejected alone; if none is good, the answer is
        422.


        At most 50,000 readings or 16 MiB a request. The body may be gzipped.'
      operationId: upload_readings
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - properties:
                  readings:
                    items:
                      properties:
                        time:
                          anyOf:
                          - type: string
                            format: date-time
                          - type: number
                          description: RFC 3339 with an offset, or Unix seconds. A lone reading may leave it out.
                        pm25:
                          type: number
                          maximum: 50000.0
                          minimum: 0.0
                        rh:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        temperature:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        pm1:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        pm4:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        pm10:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        so2:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        no2:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        co:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                        o3:
                          type:
                          - number
                          - 'null'
                          description: Stored as missing if outside its range.
                      type: object
                      required:
                      - pm25
                    type: array
                    maxItems: 50000
                type: object
                required:
                - readings
                title: Upload
              - items:
                  properties:
                    time:
                      anyOf:
                      - type: string
                        format: date-time
                      - type: number
                      description: RFC 3339 with an offset, or Unix seconds. A lone reading may leave it out.
                    pm25:
                      type: number
                      maximum: 50000.0
                      minimum: 0.0
                    rh:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    temperature:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    pm1:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    pm4:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    pm10:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    so2:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    no2:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    co:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                    o3:
                      type:
                      - number
                      - 'null'
                      description: Stored as missing if outside its range.
                  type: object
                  required:
                  - pm25
                type: array
                maxItems: 50000
              - properties:
                  time:
                    anyOf:
                    - type: string
                      format: date-time
                    - type: number
                    description: RFC 3339 with an offset, or Unix seconds. A lone reading may leave it out.
                  pm25:
                    type: number
                    maximum: 50000.0
                    minimum: 0.0
                  rh:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  temperature:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  pm1:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  pm4:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  pm10:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  so2:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  no2:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  co:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                  o3:
                    type:
                    - number
                    - 'null'
                    description: Stored as missing if outside its range.
                type: object
                required:
                - pm25
            example:
              readings:
              - time: '2026-03-10T09:15:05Z'
                pm25: 12.4
                rh: 46.5
                temperature: 22.3
        required: true
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - device: []
  /users/{user_id}/exposure:
    get:
      tags:
      - exposure
      summary: Get Exposure
      description: The current level, and each rolling window against its limit.
      operationId: get_exposure
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: at
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Now by default. Only the whole minutes before it are used.
          title: At
        description: Now by default. Only the whole minutes before it are used.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Exposure'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /users/{user_id}/series:
    get:
      tags:
      - exposure
      summary: Get Series
      description: Means by minute, quarter of an hour or hour. Gaps are left out, and `median` is given at `1m`.
      operationId: get_series
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: start
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: By default, 24 hours before `end`.
          title: Start
        description: By default, 24 hours before `end`.
      - name: end
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included. By default, now.
          title: End
        description: Not included. By default, now.
      - name: step
        in: query
        required: false
        schema:
          enum:
          - 1m
          - 15m
          - 1h
          type: string
          default: 1m
          title: Step
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10080
          minimum: 1
          default: 10080
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: integer
            maximum: 120000000
            minimum: 0
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeriesPage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /users/{user_id}/forecast:
    get:
      tags:
      - forecasts
      summary: Get Forecast
      description: The next 5, 15, 30 and 60 minutes. With `at`, the model in service now runs on the history before it.
      operationId: get_forecast
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: at
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Now by default. Only the whole minutes before it are used.
          title: At
        description: Now by default. Only the whole minutes before it are used.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Forecast'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /devices/{device_id}/forecast:
    get:
      tags:
      - forecasts
      summary: Get Station Forecast
      description: The same as a wearer's, for a fixed station.
      operationId: get_station_forecast
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      - name: at
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Now by default. Only the whole minutes before it are used.
          title: At
        description: Now by default. Only the whole minutes before it are used.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Forecast'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /users/{user_id}/forecast/accuracy:
    get:
      tags:
      - forecasts
      summary: Get Forecast Accuracy
      description: The error on this wearer's last days of data that the model was not trained on, beside persistence's.
      operationId: get_forecast_accuracy
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: days
        in: query
        required: false
        schema:
          type: integer
          maximum: 28
          minimum: 1
          default: 7
          title: Days
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TrackRecord'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /users/{user_id}/models:
    get:
      tags:
      - forecasts
      summary: List Personal Models
      description: The wearer's last 30 personal models, newest first.
      operationId: list_personal_models
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PersonalModelRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /users/{user_id}/model:
    put:
      tags:
      - forecasts
      summary: Choose Personal Model
      description: Roll back to an earlier personal model, or to the shared model alone.
      operationId: choose_personal_model
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ModelChoice'
      responses:
        '204':
          description: Successful Response
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /users:
    post:
      tags:
      - users
      summary: Create User
      operationId: create_user
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
    get:
      tags:
      - users
      summary: List Users
      operationId: list_users
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_UserRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /users/{user_id}:
    get:
      tags:
      - users
      summary: Get User
      operationId: get_user
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserRead'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
    patch:
      tags:
      - users
      summary: Update User
      description: A user key can add limits, and can never raise or remove the tenant's.
      operationId: update_user
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserUpdate'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /devices:
    post:
      tags:
      - devices
      summary: Register Device
      operationId: register_device
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeviceCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceCreated'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
    get:
      tags:
      - devices
      summary: List Devices
      operationId: list_devices
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_DeviceRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /devices/{device_id}:
    get:
      tags:
      - devices
      summary: Get Device
      operationId: get_device
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceRead'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
    patch:
      tags:
      - devices
      summary: Update Device
      operationId: update_device
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeviceUpdate'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /devices/{device_id}/assignments:
    post:
      tags:
      - assignments
      summary: Assign Device
      description: Ends the open assignment at `start`. Any other overlap is 409. Readings follow by the time of measurement.
      operationId: assign_device
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AssignmentCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssignmentRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
    get:
      tags:
      - assignments
      summary: List Device Assignments
      operationId: list_device_assignments
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AssignmentRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /users/{user_id}/assignments:
    get:
      tags:
      - assignments
      summary: List User Assignments
      operationId: list_user_assignments
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AssignmentRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /devices/{device_id}/assignments/{assignment_id}:
    patch:
      tags:
      - assignments
      summary: Correct Assignment
      description: End or correct an assignment. Every answer about the past follows at once.
      operationId: correct_assignment
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      - name: assignment_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Assignment Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AssignmentUpdate'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssignmentRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
    delete:
      tags:
      - assignments
      summary: Delete Assignment
      description: The readings stay with the device.
      operationId: delete_assignment
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      - name: assignment_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Assignment Id
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /keys:
    post:
      tags:
      - keys
      summary: Issue Tenant Key
      operationId: issue_tenant_key
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/KeyLabel'
              - type: 'null'
              title: Wanted
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyIssued'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
    get:
      tags:
      - keys
      summary: List Keys
      operationId: list_keys
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      - name: kind
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - tenant
            - user
            - device
            - ingest
            type: string
          - type: 'null'
          title: Kind
      - name: user_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
      - name: device_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Device Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_KeyRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /ingest-keys:
    post:
      tags:
      - keys
      summary: Issue Ingest Key
      operationId: issue_ingest_key
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/KeyLabel'
              - type: 'null'
              title: Wanted
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyIssued'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /users/{user_id}/keys:
    post:
      tags:
      - keys
      summary: Issue User Key
      operationId: issue_user_key
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/KeyLabel'
              - type: 'null'
              title: Wanted
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyIssued'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /devices/{device_id}/keys:
    post:
      tags:
      - keys
      summary: Issue Device Key
      operationId: issue_device_key
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/KeyLabel'
              - type: 'null'
              title: Wanted
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyIssued'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /me:
    get:
      tags:
      - keys
      summary: Get Own Key
      description: Whose key this is.
      operationId: get_own_key
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyRead'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
      - device: []
      - ingest: []
    delete:
      tags:
      - keys
      summary: Revoke Own Key
      description: Sign out.
      operationId: revoke_own_key
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /keys/{key_id}/rotate:
    post:
      tags:
      - keys
      summary: Rotate Key
      description: Replace a key at once. For an overlap, issue a new one and revoke the old one later.
      operationId: rotate_key
      parameters:
      - name: key_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Key Id
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyIssued'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /keys/{key_id}:
    delete:
      tags:
      - keys
      summary: Revoke Key
      operationId: revoke_key
      parameters:
      - name: key_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Key Id
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /tenant:
    get:
      tags:
      - tenant
      summary: Get Tenant
      operationId: get_tenant
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TenantRead'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
    patch:
      tags:
      - tenant
      summary: Update Tenant
      operationId: update_tenant
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TenantUpdate'
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TenantRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /limit-presets:
    get:
      tags:
      - tenant
      summary: Get Limit Presets
      description: The sets of limits that can be given by name.
      operationId: get_limit_presets
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                additionalProperties:
                  items:
                    $ref: '#/components/schemas/Limit-Output'
                  type: array
                type: object
                title: Response Get Limit Presets
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
  /audit:
    get:
      tags:
      - tenant
      summary: List Audit Events
      description: Changes to keys, assignments, calibrations and limits, exports and erasures, newest first.
      operationId: list_audit_events
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AuditEventRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /admin/retrain:
    post:
      tags:
      - jobs
      summary: Retrain
      description: 'With a tenant key, tune one user''s model or every user''s. With the admin key, retrain the shared model.


        A model goes into service only if it beats the one there on later data; `result.promoted` says whether it did.'
      operationId: retrain
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/RetrainRequest'
              - type: 'null'
              title: Wanted
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - admin: []
  /jobs/{job_id}:
    get:
      tags:
      - jobs
      summary: Get Job
      operationId: get_job
      parameters:
      - name: job_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Job Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobRead'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - admin: []
  /jobs:
    get:
      tags:
      - jobs
      summary: List Jobs
      description: Newest first.
      operationId: list_jobs
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_JobRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
  /admin/tenants:
    post:
      tags:
      - admin
      summary: Create Tenant
      operationId: create_tenant
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TenantCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TenantCreated'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - admin: []
    get:
      tags:
      - admin
      summary: List Tenants
      operationId: list_tenants
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_TenantRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - admin: []
  /admin/tenants/{tenant_id}:
    patch:
      tags:
      - admin
      summary: Rename Tenant
      operationId: rename_tenant
      parameters:
      - name: tenant_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Tenant Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TenantCreate'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TenantRead'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - admin: []
  /admin/tenants/{tenant_id}/keys:
    post:
      tags:
      - admin
      summary: Recover Tenant Key
      description: For a tenant that lost its key. It shows in the tenant's audit log.
      operationId: recover_tenant_key
      parameters:
      - name: tenant_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Tenant Id
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyIssued'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - admin: []
  /admin/models:
    get:
      tags:
      - admin
      summary: List Shared Models
      description: Newest first.
      operationId: list_shared_models
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_SharedModelRead_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - admin: []
  /admin/model:
    put:
      tags:
      - admin
      summary: Choose Shared Model
      description: Put a shared model in service. Personal parts run only with the one that they were tuned on.
      operationId: choose_shared_model
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SharedModelChoice'
        required: true
      responses:
        '204':
          description: Successful Response
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - admin: []
  /healthz:
    get:
      tags:
      - health
      summary: Is Alive
      description: 'Use this for a load balancer: the API takes uploads while other parts are down.'
      operationId: is_alive
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                additionalProperties:
                  type: boolean
                type: object
                title: Response Is Alive
      security: []
  /readyz:
    get:
      tags:
      - health
      summary: Is Ready
      description: 200 once every part answers.
      operationId: is_ready
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
      security: []
components:
  schemas:
    AssignmentCreate:
      properties:
        user_id:
          type: string
          format: uuid
          title: User Id
        start:
          type: string
          format: date-time
          title: Start
        end:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: End
      additionalProperties: false
      type: object
      required:
      - user_id
      - start
      title: AssignmentCreate
    AssignmentRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        device_id:
          type: string
          format: uuid
          title: Device Id
        user_id:
          type: string
          format: uuid
          title: User Id
        start:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Start
        end:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: End
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - device_id
      - user_id
      - start
      - end
      - created_at
      title: AssignmentRead
    AssignmentUpdate:
      properties:
        user_id:
          type: string
          format: uuid
          title: User Id
        start:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Start
          description: Null covers all earlier time.
        end:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: End
          description: Null leaves it open.
      additionalProperties: false
      type: object
      title: AssignmentUpdate
    AuditEventRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        created_at:
          type: string
          format: date-time
          title: Created At
        action:
          type: string
          title: Action
          examples:
          - assignment.created
        key_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Key Id
          description: The key that acted, or null for the operator and for scheduled work.
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
        device_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Device Id
        details:
          additionalProperties: true
          type: object
          title: Details
      type: object
      required:
      - id
      - created_at
      - action
      - key_id
      - user_id
      - device_id
      - details
      title: AuditEventRead
    CalibrationUsed:
      properties:
        device_id:
          type: string
          format: uuid
          title: Device Id
        version:
          type: integer
          title: Version
        method:
          type: string
          enum:
          - none
          - epa
          - kappa
          - linear
          title: Method
      type: object
      required:
      - device_id
      - version
      - method
      title: CalibrationUsed
    Current:
      properties:
        time:
          type: string
          format: date-time
          title: Time
        pm25:
          type: number
          title: Pm25
        stale:
          type: boolean
          title: Stale
      type: object
      required:
      - time
      - pm25
      - stale
      title: Current
      description: The latest minute. It is stale once it is more than 15 minutes older than `at`.
    DeviceCreate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
          examples:
          - SPS30 no. 4
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
          description: Who wears it. This covers all earlier time, unless `since` is set.
        since:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Since
        sensor:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: Sensor
          examples:
          - sps30
          - plantower
        calibration:
          anyOf:
          - anyOf:
            - type: string
              enum:
              - none
              - epa
              - kappa
            - $ref: '#/components/schemas/LinearCalibration'
            - $ref: '#/components/schemas/KappaCalibration'
            examples:
            - epa
            - intercept: 2.1
              rh_slope: -0.05
              slope: 0.8
          - type: 'null'
          title: Calibration
          description: By default `epa` for `plantower`, else `none`.
        interval_s:
          anyOf:
          - type: integer
            maximum: 3600.0
            minimum: 1.0
            description: The time that one reading stands for.
          - type: 'null'
          title: Interval S
        external_id:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: External Id
          description: A DevEUI or serial number, in any letter case.
        field_map:
          additionalProperties:
            type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          propertyNames:
            enum:
            - time
            - pm25
            - rh
            - temperature
            - pm1
            - pm4
            - pm10
            - so2
            - no2
            - co
            - o3
          type: object
          title: Field Map
          description: This device's LoRaWAN decoder's name for a field, where it is not a usual one.
          default: {}
      additionalProperties: false
      type: object
      required:
      - name
      title: DeviceCreate
    DeviceCreated:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        name:
          type: string
          title: Name
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
          description: Who wears it now.
        sensor:
          anyOf:
          - type: string
          - type: 'null'
          title: Sensor
        interval_s:
          anyOf:
          - type: integer
          - type: 'null'
          title: Interval S
        external_id:
          anyOf:
          - type: string
          - type: 'null'
          title: External Id
        field_map:
          additionalProperties:
            type: string
          type: object
          title: Field Map
        last_upload_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Upload At
        last_fault:
          anyOf:
          - type: string
          - type: 'null'
          title: Last Fault
          description: Why the latest message that gave no reading gave none.
        last_fault_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Fault At
        created_at:
          type: string
          format: date-time
          title: Created At
        key:
          type: string
          title: Key
          description: The device's key, shown this once.
      type: object
      required:
      - id
      - name
      - user_id
      - sensor
      - interval_s
      - external_id
      - field_map
      - last_upload_at
      - last_fault
      - last_fault_at
      - created_at
      - key
      title: DeviceCreated
    DeviceRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        name:
          type: string
          title: Name
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
          description: Who wears it now.
        sensor:
          anyOf:
          - type: string
          - type: 'null'
          title: Sensor
        interval_s:
          anyOf:
          - type: integer
          - type: 'null'
          title: Interval S
        external_id:
          anyOf:
          - type: string
          - type: 'null'
          title: External Id
        field_map:
          additionalProperties:
            type: string
          type: object
          title: Field Map
        last_upload_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Upload At
        last_fault:
          anyOf:
          - type: string
          - type: 'null'
          title: Last Fault
          description: Why the latest message that gave no reading gave none.
        last_fault_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Fault At
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - name
      - user_id
      - sensor
      - interval_s
      - external_id
      - field_map
      - last_upload_at
      - last_fault
      - last_fault_at
      - created_at
      title: DeviceRead
    DeviceUpdate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
        sensor:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: Sensor
        interval_s:
          anyOf:
          - type: integer
            maximum: 3600.0
            minimum: 1.0
            description: The time that one reading stands for.
          - type: 'null'
          title: Interval S
        external_id:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: External Id
        field_map:
          additionalProperties:
            type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          propertyNames:
            enum:
            - time
            - pm25
            - rh
            - temperature
            - pm1
            - pm4
            - pm10
            - so2
            - no2
            - co
            - o3
          type: object
          title: Field Map
          description: This device's LoRaWAN decoder's name for a field, where it is not a usual one.
      additionalProperties: false
      type: object
      title: DeviceUpdate
      description: A new `interval_s` applies to the device's history too, as a job. `sensor` does not change the calibration.
    Exposure:
      properties:
        at:
          type: string
          format: date-time
          title: At
        current:
          anyOf:
          - $ref: '#/components/schemas/Current'
          - type: 'null'
        windows:
          items:
            $ref: '#/components/schemas/Window'
          type: array
          title: Windows
        flags:
          items:
            $ref: '#/components/schemas/Flag'
          type: array
          title: Flags
        calibrations:
          items:
            $ref: '#/components/schemas/CalibrationUsed'
          type: array
          title: Calibrations
      type: object
      required:
      - at
      - current
      - windows
      - flags
      - calibrations
      title: Exposure
      description: '`flags` and `calibrations` cover the 24 hours before `at`, or the longest window if that is longer.'
    Flag:
      properties:
        code:
          type: string
          enum:
          - humidity_assumed
          - very_humid
          - saturated
          - stuck
          title: Code
        device_id:
          type: string
          format: uuid
          title: Device Id
        detail:
          type: string
          title: Detail
      type: object
      required:
      - code
      - device_id
      - detail
      title: Flag
    Forecast:
      properties:
        at:
          type: string
          format: date-time
          title: At
        based_on:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Based On
        forecasts:
          items:
            $ref: '#/components/schemas/Horizon'
          type: array
          title: Forecasts
        model:
          $ref: '#/components/schemas/ModelUsed'
        next_hour:
          anyOf:
          - $ref: '#/components/schemas/NextHour'
          - type: 'null'
        unavailable:
          anyOf:
          - type: string
            enum:
            - stale_data
            - not_enough_data
          - type: 'null'
          title: Unavailable
      type: object
      required:
      - at
      - based_on
      - forecasts
      - model
      - next_hour
      - unavailable
      title: Forecast
      description: '`based_on` is the start of the last minute used. With no `forecasts`, `unavailable` says why.'
    Horizon:
      properties:
        horizon_minutes:
          type: integer
          title: Horizon Minutes
        time:
          type: string
          format: date-time
          title: Time
        pm25:
          type: number
          title: Pm25
        low:
          type: number
          title: Low
        high:
          type: number
          title: High
      type: object
      required:
      - horizon_minutes
      - time
      - pm25
      - low
      - high
      title: Horizon
      description: The minute median expected at `time`. `low` to `high` is the 80 % range.
    HorizonScore:
      properties:
        horizon_minutes:
          type: integer
          title: Horizon Minutes
        count:
          type: integer
          title: Count
        mae:
          type: number
          title: Mae
        persistence_mae:
          type: number
          title: Persistence Mae
        range_held:
          type: number
          title: Range Held
      type: object
      required:
      - horizon_minutes
      - count
      - mae
      - persistence_mae
      - range_held
      title: HorizonScore
      description: Mean absolute errors in µg/m³ over `count` forecasts, and the share whose 80 % range held the outcome.
    JobRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        kind:
          type: string
          title: Kind
          examples:
          - tune_user
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          title: Status
        progress:
          type: number
          title: Progress
          description: From 0 to 1.
        result:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
          title: Result
          examples:
          - promoted: true
        error:
          anyOf:
          - type: string
          - type: 'null'
          title: Error
          description: Why it failed.
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
      type: object
      required:
      - id
      - kind
      - status
      - progress
      - result
      - error
      - created_at
      - finished_at
      title: JobRead
    KappaCalibration:
      properties:
        method:
          type: string
          const: kappa
          title: Method
          default: kappa
        kappa:
          type: number
          maximum: 2.0
          exclusiveMinimum: 0.0
          title: Kappa
      additionalProperties: false
      type: object
      required:
      - kappa
      title: KappaCalibration
      description: κ-Köhler removal of particle water, with a κ of your own.
    KeyIssued:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        kind:
          type: string
          enum:
          - tenant
          - user
          - device
          - ingest
          title: Kind
        hint:
          type: string
          title: Hint
          description: The key's last four characters.
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
        device_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Device Id
        created_at:
          type: string
          format: date-time
          title: Created At
        key:
          type: string
          title: Key
          description: Shown this once.
      type: object
      required:
      - id
      - kind
      - hint
      - label
      - user_id
      - device_id
      - created_at
      - key
      title: KeyIssued
    KeyLabel:
      properties:
        label:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: Label
          examples:
          - Gateway in hall 2
      additionalProperties: false
      type: object
      title: KeyLabel
    KeyRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        kind:
          type: string
          enum:
          - tenant
          - user
          - device
          - ingest
          title: Kind
        hint:
          type: string
          title: Hint
          description: The key's last four characters.
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
        device_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Device Id
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - kind
      - hint
      - label
      - user_id
      - device_id
      - created_at
      title: KeyRead
    Limit-Input:
      properties:
        hours:
          type: number
          maximum: 168.0
          minimum: 0.25
          title: Hours
          description: The length of the rolling window, to the minute.
        pm25:
          type: number
          maximum: 50000.0
          exclusiveMinimum: 0.0
          title: Pm25
          description: The highest mean over that window, in µg/m³.
        source:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Source
          description: Who sets this limit.
          default: custom
      additionalProperties: false
      type: object
      required:
      - hours
      - pm25
      title: Limit
    Limit-Output:
      properties:
        hours:
          type: number
          title: Hours
          description: The length of the rolling window, to the minute.
        pm25:
          type: number
          maximum: 50000.0
          exclusiveMinimum: 0.0
          title: Pm25
          description: The highest mean over that window, in µg/m³.
        source:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Source
          description: Who sets this limit.
          default: custom
      additionalProperties: false
      type: object
      required:
      - hours
      - pm25
      title: Limit
    LinearCalibration:
      properties:
        method:
          type: string
          const: linear
          title: Method
          default: linear
        slope:
          type: number
          maximum: 100.0
          exclusiveMinimum: 0.0
          title: Slope
        rh_slope:
          type: number
          maximum: 100.0
          minimum: -100.0
          title: Rh Slope
          default: 0
        intercept:
          type: number
          maximum: 10000.0
          minimum: -10000.0
          title: Intercept
          default: 0
      additionalProperties: false
      type: object
      required:
      - slope
      title: LinearCalibration
      description: '`slope` × raw + `rh_slope` × humidity in % + `intercept`, and never below 0.'
    ModelChoice:
      properties:
        id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Id
          description: One of this user's models, or null for the shared model alone.
      additionalProperties: false
      type: object
      required:
      - id
      title: ModelChoice
    ModelUsed:
      properties:
        name:
          type: string
          enum:
          - attention-lstm
          - persistence
          title: Name
        version:
          anyOf:
          - type: string
          - type: 'null'
          title: Version
        personal:
          type: boolean
          title: Personal
        trained_through:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Trained Through
      type: object
      required:
      - name
      - version
      - personal
      - trained_through
      title: ModelUsed
      description: '`persistence` is the last value, given when the model service is down.'
    NextHour:
      properties:
        start:
          type: string
          format: date-time
          title: Start
        end:
          type: string
          format: date-time
          title: End
        pm25:
          type: number
          title: Pm25
      type: object
      required:
      - start
      - end
      - pm25
      title: NextHour
      description: FALNet's mean for the hour after the last whole hour.
    Page_AssignmentRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AssignmentRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[AssignmentRead]
    Page_AuditEventRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AuditEventRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[AuditEventRead]
    Page_DeviceRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/DeviceRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[DeviceRead]
    Page_JobRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/JobRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[JobRead]
    Page_KeyRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/KeyRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[KeyRead]
    Page_PersonalModelRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PersonalModelRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[PersonalModelRead]
    Page_SharedModelRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/SharedModelRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[SharedModelRead]
    Page_TenantRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/TenantRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[TenantRead]
    Page_UserRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/UserRead'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this as `cursor` to get the next page.
      type: object
      required:
      - items
      - next
      title: Page[UserRead]
    PersonalModelRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
          description: A forecast gives this as `model.version`.
        shared_version:
          type: string
          title: Shared Version
          description: The shared model that it was tuned on, and runs with.
        in_service:
          type: boolean
          title: In Service
        trained_through:
          type: string
          format: date-time
          title: Trained Through
        scores:
          additionalProperties: true
          type: object
          title: Scores
          description: On later data that it was not trained on.
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - shared_version
      - in_service
      - trained_through
      - scores
      - created_at
      title: PersonalModelRead
    Point:
      properties:
        time:
          type: string
          format: date-time
          title: Time
        pm25:
          type: number
          title: Pm25
        coverage:
          type: number
          title: Coverage
        median:
          anyOf:
          - type: number
          - type: 'null'
          title: Median
      type: object
      required:
      - time
      - pm25
      - coverage
      - median
      title: Point
      description: The mean of the minutes that have a value in the step that starts at `time`, and their share of the step.
    Readiness:
      properties:
        parts:
          additionalProperties:
            type: boolean
          type: object
          title: Parts
      type: object
      required:
      - parts
      title: Readiness
    Receipt:
      properties:
        accepted:
          type: integer
          title: Accepted
        rejected:
          items:
            $ref: '#/components/schemas/Rejected'
          type: array
          title: Rejected
      type: object
      required:
      - accepted
      - rejected
      title: Receipt
      description: A reading that was sent before counts as accepted, and its first value stands.
    Rejected:
      properties:
        index:
          type: integer
          title: Index
        code:
          type: string
          enum:
          - bad_reading
          - bad_pm25
          - bad_time
          title: Code
        detail:
          type: string
          title: Detail
      type: object
      required:
      - index
      - code
      - detail
      title: Rejected
    RetrainRequest:
      properties:
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
          description: 'With a tenant key: this user, and not all of them.'
      additionalProperties: false
      type: object
      title: RetrainRequest
    SeriesPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Point'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
      type: object
      required:
      - items
      - next
      title: SeriesPage
    SharedModelChoice:
      properties:
        version:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Version
      additionalProperties: false
      type: object
      required:
      - version
      title: SharedModelChoice
    SharedModelRead:
      properties:
        version:
          type: string
          title: Version
        in_service:
          type: boolean
          title: In Service
        shipped:
          type: boolean
          title: Shipped
        trained_through:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Trained Through
        scores:
          additionalProperties: true
          type: object
          title: Scores
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - version
      - in_service
      - shipped
      - trained_through
      - scores
      - created_at
      title: SharedModelRead
    TenantCreate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
          examples:
          - Kitchen air study
      additionalProperties: false
      type: object
      required:
      - name
      title: TenantCreate
    TenantCreated:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        name:
          type: string
          title: Name
        limits:
          items:
            $ref: '#/components/schemas/Limit-Output'
          type: array
          title: Limits
        trains_shared_model:
          type: boolean
          title: Trains Shared Model
        users_may_erase:
          type: boolean
          title: Users May Erase
        raw_retention_days:
          anyOf:
          - type: integer
          - type: 'null'
          title: Raw Retention Days
        created_at:
          type: string
          format: date-time
          title: Created At
        key:
          type: string
          title: Key
          description: The tenant's first key, shown this once.
      type: object
      required:
      - id
      - name
      - limits
      - trains_shared_model
      - users_may_erase
      - raw_retention_days
      - created_at
      - key
      title: TenantCreated
    TenantRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        name:
          type: string
          title: Name
        limits:
          items:
            $ref: '#/components/schemas/Limit-Output'
          type: array
          title: Limits
        trains_shared_model:
          type: boolean
          title: Trains Shared Model
        users_may_erase:
          type: boolean
          title: Users May Erase
        raw_retention_days:
          anyOf:
          - type: integer
          - type: 'null'
          title: Raw Retention Days
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - name
      - limits
      - trains_shared_model
      - users_may_erase
      - raw_retention_days
      - created_at
      title: TenantRead
    TenantUpdate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
        limits:
          anyOf:
          - type: string
            enum:
            - paper
            - who
            - eu2030
            - us
          - items:
              $ref: '#/components/schemas/Limit-Input'
            type: array
            maxItems: 10
            minItems: 1
          title: Limits
          description: A list of limits, or the name of a preset.
        trains_shared_model:
          type: boolean
          title: Trains Shared Model
          description: Let this tenant's data train the model that all tenants share.
        users_may_erase:
          type: boolean
          title: Users May Erase
          description: Let a user key erase its own user.
        raw_retention_days:
          anyOf:
          - type: integer
            maximum: 36500.0
            minimum: 1.0
          - type: 'null'
          title: Raw Retention Days
          description: Delete raw readings measured longer ago than this. Minutes are kept. Null keeps everything.
      additionalProperties: false
      type: object
      title: TenantUpdate
    TrackRecord:
      properties:
        model:
          $ref: '#/components/schemas/ModelUsed'
        start:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Start
        end:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: End
        horizons:
          items:
            $ref: '#/components/schemas/HorizonScore'
          type: array
          title: Horizons
      type: object
      required:
      - model
      - start
      - end
      - horizons
      title: TrackRecord
      description: '`start` and `end` bound the moments that were forecast from. With nothing to check, `horizons` is empty.'
    UserCreate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
          examples:
          - P-017
        timezone:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Timezone
          default: UTC
          examples:
          - Europe/London
        limits:
          anyOf:
          - anyOf:
            - type: string
              enum:
              - paper
              - who
              - eu2030
              - us
            - items:
                $ref: '#/components/schemas/Limit-Input'
              type: array
              maxItems: 10
              minItems: 1
            description: A list of limits, or the name of a preset.
          - type: 'null'
          title: Limits
          description: Replaces the tenant's limits for this user.
        activity:
          type: string
          enum:
          - sleep
          - sedentary
          - light
          - moderate
          - high
          title: Activity
          description: Sets the breathing rate for the inhaled dose.
          default: light
        alert_pm25:
          type: number
          maximum: 50000.0
          minimum: 1.0
          title: Alert Pm25
          description: The level that counts as high now, in µg/m³.
          default: 35
      additionalProperties: false
      type: object
      required:
      - name
      title: UserCreate
    UserRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        name:
          type: string
          title: Name
        timezone:
          type: string
          title: Timezone
        limits:
          anyOf:
          - items:
              $ref: '#/components/schemas/Limit-Output'
            type: array
          - type: 'null'
          title: Limits
          description: Set by the tenant for this user. Null means the tenant's own.
        own_limits:
          items:
            $ref: '#/components/schemas/Limit-Output'
          type: array
          title: Own Limits
          description: Added by the user.
        activity:
          type: string
          enum:
          - sleep
          - sedentary
          - light
          - moderate
          - high
          title: Activity
        alert_pm25:
          type: number
          title: Alert Pm25
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - name
      - timezone
      - limits
      - own_limits
      - activity
      - alert_pm25
      - created_at
      title: UserRead
    UserUpdate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
        timezone:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Timezone
          examples:
          - Europe/London
        limits:
          anyOf:
          - anyOf:
            - type: string
              enum:
              - paper
              - who
              - eu2030
              - us
            - items:
                $ref: '#/components/schemas/Limit-Input'
              type: array
              maxItems: 10
              minItems: 1
            description: A list of limits, or the name of a preset.
          - type: 'null'
          title: Limits
          description: Null returns to the tenant's limits.
        own_limits:
          items:
            $ref: '#/components/schemas/Limit-Input'
          type: array
          maxItems: 10
          title: Own Limits
        activity:
          type: string
          enum:
          - sleep
          - sedentary
          - light
          - moderate
          - high
          title: Activity
        alert_pm25:
          type: number
          maximum: 50000.0
          minimum: 1.0
          title: Alert Pm25
          description: The level that counts as high now, in µg/m³.
      additionalProperties: false
      type: object
      title: UserUpdate
      description: A user key may not change `name`. Its `limits` are added to the tenant's, as `own_limits`.
    Window:
      properties:
        hours:
          type: number
          title: Hours
        limit:
          type: number
          title: Limit
        source:
          type: string
          title: Source
        mean:
          anyOf:
          - type: number
          - type: 'null'
          title: Mean
        peak:
          anyOf:
          - type: number
          - type: 'null'
          title: Peak
        coverage:
          type: number
          title: Coverage
        lower_bound:
          type: number
          title: Lower Bound
        status:
          type: string
          enum:
          - within
          - exceeded
          - insufficient_data
          title: Status
      type: object
      required:
      - hours
      - limit
      - source
      - mean
      - peak
      - coverage
      - lower_bound
      - status
      title: Window
      description: '`mean` is over the minutes with a value, `coverage` is their share, and `lower_bound` counts gaps as zero.'
    Problem:
      additionalProperties: true
      description: RFC 9457. Some problems add members, such as `rejected` or `errors`.
      properties:
        type:
          examples:
          - about:blank
          title: Type
          type: string
        title:
          examples:
          - Not Found
          title: Title
          type: string
        status:
          examples:
          - 404
          title: Status
          type: integer
        code:
          description: Stable, for programs.
          examples:
          - not_found
          title: Code
          type: string
        detail:
          description: The cause, for people.
          examples:
          - There is no such user.
          title: Detail
          type: string
      required:
      - type
      - title
      - status
      - code
      - detail
      title: Problem
      type: object
  securitySchemes:
    admin:
      type: http
      scheme: bearer
      description: The operator's key. It manages tenants and the shared models.
    tenant:
      type: http
      scheme: bearer
      description: May do everything inside one tenant.
    user:
      type: http
      scheme: bearer
      description: Reads one user's record and changes their own settings.
    device:
      type: http
      scheme: bearer
      description: Uploads one device's readings.
    ingest:
      type: http
      scheme: bearer
      description: Uploads for any of one tenant's devices, found by `external_id`.
    device_basic:
      type: http
      scheme: basic
      description: Any name, and a device key as password.
  responses:
    Malformed:
      description: The body cannot be parsed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unauthorized:
      description: No key, or one that is not known.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Forbidden:
      description: The wrong kind of key.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: It does not exist, or is someone else's.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Conflict:
      description: It conflicts with what is stored.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: The body is past a stated limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    UnsupportedEncoding:
      description: The body's encoding is not accepted.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Invalid:
      description: A value is not allowed. `detail` names it.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    RateLimited:
      description: This key is past its rate. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unavailable:
      description: A part is down or overloaded. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
