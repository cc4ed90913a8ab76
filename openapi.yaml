openapi: 3.1.0
info:
  title: Breathzone
  description: 'Personal PM2.5 exposure and forecasts from wearable sensors.


    Times are RFC 3339 with an offset, and are returned in UTC. Concentrations are µg/m³, `rh` is % and `temperature` is

    °C. Errors are RFC 9457 problem documents with a stable `code`. Another tenant''s or another user''s id is 404.

    '
  version: 0.1.0
paths:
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
    delete:
      tags:
      - erasure
      summary: Erase Tenant
      description: Every key ends at once. The tenant is listed until the job has succeeded.
      operationId: erase_tenant
      parameters:
      - name: tenant_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Tenant Id
      responses:
        '202':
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
        '409':
          $ref: '#/components/responses/Conflict'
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
  /users/{user_id}/alerts:
    get:
      tags:
      - alerts
      summary: List User Alerts
      description: Newest first.
      operationId: list_user_alerts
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
      - name: open
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Only open episodes, or only closed ones.
          title: Open
        description: Only open episodes, or only closed ones.
      - name: kind
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - high_now
            - forecast_high
            - limit_exceeded
            - device_silent
            type: string
          - type: 'null'
          title: Kind
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AlertRead_'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
  /alerts:
    get:
      tags:
      - alerts
      summary: List Alerts
      description: Every wearer's, newest first.
      operationId: list_alerts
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
      - name: open
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Only open episodes, or only closed ones.
          title: Open
        description: Only open episodes, or only closed ones.
      - name: kind
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - high_now
            - forecast_high
            - limit_exceeded
            - device_silent
            type: string
          - type: 'null'
          title: Kind
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AlertRead_'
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
      x-least-role: viewer
      x-open-to-scoped: true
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
      x-least-role: field_worker
      x-open-to-scoped: false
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
      x-least-role: viewer
      x-open-to-scoped: true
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: true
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
      x-least-role: field_worker
      x-open-to-scoped: false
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
      x-least-role: field_worker
      x-open-to-scoped: false
  /devices/{device_id}/calibrations:
    get:
      tags:
      - calibrations
      summary: List Calibrations
      description: Oldest first. Version 1 comes from the device's registration, and covers all time.
      operationId: list_calibrations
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
                $ref: '#/components/schemas/Page_CalibrationRead_'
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
      x-least-role: viewer
      x-open-to-scoped: true
    post:
      tags:
      - calibrations
      summary: Create Calibration
      description: Add a version. New readings follow it at once, and a job recomputes the history that it covers.
      operationId: create_calibration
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
              $ref: '#/components/schemas/CalibrationCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationCreated'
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
      x-least-role: manager
      x-open-to-scoped: false
  /devices/{device_id}/calibrations/fit:
    post:
      tags:
      - calibrations
      summary: Fit Calibration
      description: Fit the device's raw readings to a reference's values, and compare raw, EPA and the fit on the later half.
      operationId: fit_calibration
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
              $ref: '#/components/schemas/FitRequest'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Fit'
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
      x-least-role: manager
      x-open-to-scoped: false
  /devices/{device_id}/health:
    get:
      tags:
      - calibrations
      summary: Get Device Health
      description: When the device was last seen, and whether it was stuck, saturated or in very humid air.
      operationId: get_device_health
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
          description: By default now, with the minute that is still open.
          title: At
        description: By default now, with the minute that is still open.
      - name: hours
        in: query
        required: false
        schema:
          type: integer
          maximum: 744
          minimum: 1
          description: How far back to look for flags.
          default: 24
          title: Hours
        description: How far back to look for flags.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceHealth'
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
      x-least-role: viewer
      x-open-to-scoped: true
  /cohort:
    get:
      tags:
      - cohort
      summary: Get Cohort
      description: 'Every wearer''s current value, status, coverage, last upload, flags and open alerts.


        The first page fixes the order, and later pages give fresh values in that order. A cursor that is left unused for

        five minutes is answered with 409 `cursor_expired`.'
      operationId: get_cohort
      parameters:
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - attention
          - name
          type: string
          default: attention
          title: Sort
      - name: search
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          description: Only names that contain this, in any letter case.
          title: Search
        description: Only names that contain this, in any letter case.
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
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{1,9}-[0-9]{1,9}-[0-9a-f]{32}$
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
                $ref: '#/components/schemas/CohortPage'
        '409':
          $ref: '#/components/responses/Conflict'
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
      x-least-role: viewer
      x-open-to-scoped: false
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
      x-least-role: field_worker
      x-open-to-scoped: false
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
      x-least-role: viewer
      x-open-to-scoped: true
  /devices/bulk:
    post:
      tags:
      - devices
      summary: Register Devices
      description: Register up to 2,000 devices. The answer is in the same order, and shows each key this once.
      operationId: register_devices
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch_DeviceCreate_'
        required: true
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_DeviceCreated_'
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
      x-least-role: field_worker
      x-open-to-scoped: false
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
      x-least-role: viewer
      x-open-to-scoped: true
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
      x-least-role: field_worker
      x-open-to-scoped: false
    delete:
      tags:
      - erasure
      summary: Delete Device
      description: The device is 404 and its keys end at once. The job deletes its readings and minutes.
      operationId: delete_device
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      - name: delete_history
        in: query
        required: false
        schema:
          type: boolean
          description: Needed if any wearer has readings from this device.
          default: false
          title: Delete History
        description: Needed if any wearer has readings from this device.
      responses:
        '202':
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
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      x-least-role: manager
      x-open-to-scoped: false
  /users/{user_id}:
    delete:
      tags:
      - erasure
      summary: Erase User
      description: 'The user is 404 and their keys end at once. Once the job has succeeded, nothing of them is left.


        A user key is refused if the tenant has set `users_may_erase` to false.'
      operationId: erase_user
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      responses:
        '202':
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
        '409':
          $ref: '#/components/responses/Conflict'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      - user: []
      x-least-role: manager
      x-open-to-scoped: true
      x-open-to-blinded: true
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: true
    patch:
      tags:
      - users
      summary: Update User
      description: A user key adds limits and an alert level of its own. Only a manager changes those that the tenant set.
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
      x-least-role: field_worker
      x-open-to-scoped: true
      x-open-to-blinded: true
  /devices/{device_id}/readings:
    delete:
      tags:
      - erasure
      summary: Delete Readings
      description: Undo a wrong import or a wrong clock. Uploads after this call are kept, so a corrected file can follow
        it.
      operationId: delete_readings
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      - name: start
        in: query
        required: true
        schema:
          type: string
          format: date-time
          title: Start
      - name: end
        in: query
        required: true
        schema:
          type: string
          format: date-time
          description: Not included.
          title: End
        description: Not included.
      responses:
        '202':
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
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      x-least-role: manager
      x-open-to-scoped: false
  /tenant:
    delete:
      tags:
      - erasure
      summary: Erase Own Tenant
      description: Erase everything. Every key ends at once, so only the operator can follow the job.
      operationId: erase_own_tenant
      parameters:
      - name: confirm
        in: query
        required: true
        schema:
          type: string
          format: uuid
          description: The tenant's own id.
          title: Confirm
        description: The tenant's own id.
      responses:
        '202':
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
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - tenant: []
      x-least-role: manager
      x-open-to-scoped: false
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
      x-least-role: viewer
      x-open-to-scoped: true
    patch:
      tags:
      - tenant
      summary: Update Tenant
      operationId: update_tenant
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TenantUpdate'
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
      x-least-role: manager
      x-open-to-scoped: false
  /users/{user_id}/events:
    get:
      tags:
      - summaries
      summary: Stream Events
      description: 'Server-sent events: the summary at once, then after each upload and at least once a minute.


        Its `at` is the end of the minute that is still open, so that a reading shows as soon as it arrives. The stream

        ends when its key is revoked or the database is down: connect again, and the answer says which.'
      operationId: stream_events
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
          description: '`summary` events, whose data is a Summary, and a comment after 15 s of silence.'
          content:
            text/event-stream:
              schema:
                type: string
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
  /users/{user_id}/export:
    get:
      tags:
      - exports
      summary: Export User
      description: One user's data, from the time in which each device was assigned to them.
      operationId: export_user
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: data
        in: query
        required: false
        schema:
          enum:
          - raw
          - minutes
          - days
          type: string
          description: Readings as they were sent, calibrated minutes, or local days.
          default: minutes
          title: Data
        description: Readings as they were sent, calibrated minutes, or local days.
      - name: format
        in: query
        required: false
        schema:
          enum:
          - csv
          - parquet
          type: string
          default: csv
          title: Format
      - name: start
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: By default, the first reading.
          title: Start
        description: By default, the first reading.
      - name: end
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included. By default, the last reading.
          title: End
        description: Not included. By default, the last reading.
      responses:
        '200':
          description: The file. If the export fails on the way, the connection closes before the body has ended.
          content:
            text/csv:
              schema:
                type: string
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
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
      x-least-role: manager
      x-open-to-scoped: true
      x-open-to-blinded: false
  /export:
    get:
      tags:
      - exports
      summary: Export Tenant
      description: Every user's data. Raw readings include those of devices that nobody wore.
      operationId: export_tenant
      parameters:
      - name: data
        in: query
        required: false
        schema:
          enum:
          - raw
          - minutes
          - days
          type: string
          description: Readings as they were sent, calibrated minutes, or local days.
          default: minutes
          title: Data
        description: Readings as they were sent, calibrated minutes, or local days.
      - name: format
        in: query
        required: false
        schema:
          enum:
          - csv
          - parquet
          type: string
          default: csv
          title: Format
      - name: start
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: By default, the first reading.
          title: Start
        description: By default, the first reading.
      - name: end
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included. By default, the last reading.
          title: End
        description: Not included. By default, the last reading.
      responses:
        '200':
          description: The file. If the export fails on the way, the connection closes before the body has ended.
          content:
            text/csv:
              schema:
                type: string
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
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
      x-least-role: manager
      x-open-to-scoped: false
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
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
      x-least-role: viewer
      x-open-to-scoped: true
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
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
      x-least-role: manager
      x-open-to-scoped: true
  /groups:
    post:
      tags:
      - groups
      summary: Create Group
      operationId: create_group
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GroupCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupRead'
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
      x-least-role: manager
      x-open-to-scoped: false
    get:
      tags:
      - groups
      summary: List Groups
      operationId: list_groups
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
                $ref: '#/components/schemas/Page_GroupRead_'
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
      x-least-role: viewer
      x-open-to-scoped: true
  /groups/{group_id}:
    get:
      tags:
      - groups
      summary: Get Group
      description: '`GET /users?group_id=` lists its members.'
      operationId: get_group
      parameters:
      - name: group_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Group Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupRead'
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
      x-least-role: viewer
      x-open-to-scoped: true
    patch:
      tags:
      - groups
      summary: Update Group
      operationId: update_group
      parameters:
      - name: group_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Group Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GroupUpdate'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupRead'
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
      x-least-role: manager
      x-open-to-scoped: false
    delete:
      tags:
      - groups
      summary: Delete Group
      description: Its members stay as users. A key that was limited to it no longer reaches them.
      operationId: delete_group
      parameters:
      - name: group_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Group Id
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
      x-least-role: manager
      x-open-to-scoped: false
  /groups/{group_id}/members/{user_id}:
    put:
      tags:
      - groups
      summary: Add Member
      operationId: add_member
      parameters:
      - name: group_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Group Id
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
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
      x-least-role: field_worker
      x-open-to-scoped: true
    delete:
      tags:
      - groups
      summary: Remove Member
      operationId: remove_member
      parameters:
      - name: group_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Group Id
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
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
      x-least-role: manager
      x-open-to-scoped: true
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
  /devices/{device_id}/imports:
    post:
      tags:
      - imports
      summary: Import File
      description: 'Takes CSV, TSV or a workbook, plain, gzipped or zipped, up to 256 MiB and 5,000,000 rows.


        Answers once the readings are durable. Importing twice changes nothing. An ambiguous file is refused with 422,

        and the problem''s `parameter` names what settles it.'
      operationId: import_file
      parameters:
      - name: device_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Device Id
      - name: timezone
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: 'The zone of times that carry none: Europe/Paris, UTC or -05:00.'
          title: Timezone
        description: 'The zone of times that carry none: Europe/Paris, UTC or -05:00.'
      - name: time_column
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The time column's name, or its number from 1.
          title: Time Column
        description: The time column's name, or its number from 1.
      - name: pm25_column
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The PM2.5 column's name, or its number from 1.
          title: Pm25 Column
        description: The PM2.5 column's name, or its number from 1.
      - name: rh_column
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The humidity column's name, or its number from 1.
          title: Rh Column
        description: The humidity column's name, or its number from 1.
      - name: date_order
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - dmy
            - mdy
            - ymd
            type: string
          - type: 'null'
          description: How to read a date such as 01/02/2026.
          title: Date Order
        description: How to read a date such as 01/02/2026.
      - name: decimal
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - point
            - comma
            type: string
          - type: 'null'
          description: The decimal mark in a number such as 1,234.
          title: Decimal
        description: The decimal mark in a number such as 1,234.
      - name: pm25_unit
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - ug
            - mg
            type: string
          - type: 'null'
          description: Whether PM2.5 is in µg/m³ or mg/m³.
          title: Pm25 Unit
        description: Whether PM2.5 is in µg/m³ or mg/m³.
      - name: source
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: Which device to take from a file of several, by its id there.
          title: Source
        description: Which device to take from a file of several, by its id there.
      - name: sheet
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: Which sheet to take from a workbook.
          title: Sheet
        description: Which sheet to take from a workbook.
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReceipt'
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
      - device: []
      x-least-role: field_worker
      x-open-to-scoped: false
      requestBody:
        required: true
        description: The file itself, not a form. Its type is told from its content.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: 'time,pm25,rh

              2026-03-10T09:15:05Z,12.4,46.5

              '
  /ingest/tts:
    post:
      tags:
      - ingest
      summary: Receive Tts
      description: A webhook of The Things Stack. The DevEUI is the device's `external_id`. A message with no reading gets
        202.
      operationId: receive_tts
      requestBody:
        content:
          application/json:
            schema:
              properties:
                end_device_ids:
                  properties:
                    dev_eui:
                      type: string
                  type: object
                  required: []
                uplink_message:
                  properties:
                    received_at:
                      type: string
                      format: date-time
                    decoded_payload:
                      type: object
                      description: The decoder's output. Usual names are understood; see `field_map`.
                  type: object
                  required: []
              type: object
              required:
              - end_device_ids
            example:
              end_device_ids:
                dev_eui: 70B3D57ED0000001
              uplink_message:
                received_at: '2026-03-10T09:15:05Z'
                decoded_payload:
                  pm2_5: 12.4
                  humidity: 46.5
        required: true
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MessageReceipt'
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
      - ingest: []
  /ingest/chirpstack:
    post:
      tags:
      - ingest
      summary: Receive Chirpstack
      description: ChirpStack's HTTP integration, with JSON encoding. The DevEUI is the device's `external_id`.
      operationId: receive_chirpstack
      parameters:
      - name: event
        in: query
        required: false
        schema:
          type: string
          description: ChirpStack adds this. Only `up` is read.
          default: up
          title: Event
        description: ChirpStack adds this. Only `up` is read.
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MessageReceipt'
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
      - ingest: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - deviceInfo
              properties:
                deviceInfo:
                  type: object
                  required:
                  - devEui
                  properties:
                    devEui:
                      type: string
                time:
                  type: string
                  format: date-time
                object:
                  type: object
                  description: The decoder's output. Usual names are understood; see `field_map`.
            example:
              deviceInfo:
                devEui: 70B3D57ED0000001
              time: '2026-03-10T09:15:05Z'
              object:
                pm2_5: 12.4
                humidity: 46.5
  /ingest/airrohr:
    post:
      tags:
      - ingest
      summary: Receive Airrohr
      description: The "send to own API" message of sensor.community's firmware. It has no time, so its arrival is used.
      operationId: receive_airrohr
      requestBody:
        content:
          application/json:
            schema:
              properties:
                sensordatavalues:
                  items:
                    properties:
                      value_type:
                        type: string
                      value:
                        type: string
                    type: object
                    required:
                    - value_type
                  type: array
              type: object
              required:
              - sensordatavalues
            example:
              sensordatavalues:
              - value_type: SDS_P2
                value: '12.40'
        required: true
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MessageReceipt'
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
      - device_basic: []
      - device: []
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
      x-least-role: manager
      x-open-to-scoped: true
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
      x-least-role: viewer
      x-open-to-scoped: true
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
      x-least-role: viewer
      x-open-to-scoped: true
  /keys:
    post:
      tags:
      - keys
      summary: Issue Tenant Key
      description: A key for a member of staff or a program. It may do no more than the key that asks.
      operationId: issue_tenant_key
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/StaffKeyCreate'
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
      x-least-role: manager
      x-open-to-scoped: true
    get:
      tags:
      - keys
      summary: List Keys
      description: Only a manager sees the keys of staff and of gateways.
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
      x-least-role: viewer
      x-open-to-scoped: true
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
      x-least-role: manager
      x-open-to-scoped: false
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
      x-least-role: manager
      x-open-to-scoped: true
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
      x-least-role: manager
      x-open-to-scoped: true
  /me:
    get:
      tags:
      - keys
      summary: Get Own Key
      description: Whose key this is, and what it may do.
      operationId: get_own_key
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnKey'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: true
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: true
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
      x-least-role: manager
      x-open-to-scoped: true
  /keys/{key_id}:
    delete:
      tags:
      - keys
      summary: Revoke Key
      description: A field worker may revoke only a wearer's key. The wearer's links from before it was issued end with it.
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
      x-least-role: field_worker
      x-open-to-scoped: true
  /metrics:
    get:
      tags:
      - health
      summary: Get Metrics
      description: In Prometheus's text format. Counters are this replica's, and gauges are the whole service's.
      operationId: get_metrics
      responses:
        '200':
          description: Successful Response
          content:
            text/plain:
              schema:
                type: string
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
  /pairings:
    post:
      tags:
      - pairings
      summary: Create Pairing
      description: A link and its QR code. It stops working when it is used or expires, or when the key that made it is revoked.
      operationId: create_pairing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PairingCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PairingIssued'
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
      x-least-role: field_worker
      x-open-to-scoped: true
    get:
      tags:
      - pairings
      summary: List Pairings
      description: The links that still work, without their codes. Only a manager sees those for staff.
      operationId: list_pairings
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
      - name: user_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PairingRead_'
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
      x-least-role: field_worker
      x-open-to-scoped: true
  /pairings/redeem:
    post:
      tags:
      - pairings
      summary: Redeem Pairing
      description: 'Trade a link''s code for a new key: a user key, or a tenant key for the coordinator''s view.'
      operationId: redeem_pairing
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PairingRedeem'
        required: true
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyIssued'
        '400':
          $ref: '#/components/responses/Malformed'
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
        '503':
          $ref: '#/components/responses/Unavailable'
      security: []
  /pairings/{pairing_id}:
    delete:
      tags:
      - pairings
      summary: Withdraw Pairing
      description: Stop a link that has not been used yet.
      operationId: withdraw_pairing
      parameters:
      - name: pairing_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Pairing Id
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
      x-least-role: field_worker
      x-open-to-scoped: true
  /push/key:
    get:
      tags:
      - push
      summary: Get Push Key
      operationId: get_push_key
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushKeyRead'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: true
  /users/{user_id}/push-subscriptions:
    post:
      tags:
      - push
      summary: Create Push Subscription
      description: It ends with the key that made it. The same endpoint again gives the same `id`.
      operationId: create_push_subscription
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
              $ref: '#/components/schemas/PushSubscriptionCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushSubscriptionRead'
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
      x-least-role: manager
      x-open-to-scoped: true
      x-open-to-blinded: true
    get:
      tags:
      - push
      summary: List Push Subscriptions
      operationId: list_push_subscriptions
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
                $ref: '#/components/schemas/Page_PushSubscriptionRead_'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: true
  /users/{user_id}/push-subscriptions/{subscription_id}:
    delete:
      tags:
      - push
      summary: Delete Push Subscription
      operationId: delete_push_subscription
      parameters:
      - name: user_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: User Id
      - name: subscription_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Subscription Id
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
      x-least-role: manager
      x-open-to-scoped: true
      x-open-to-blinded: true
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
              - $ref: '#/components/schemas/Upload'
              - items:
                  $ref: '#/components/schemas/Reading'
                type: array
                maxItems: 50000
              - $ref: '#/components/schemas/Reading'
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
  /users/{user_id}/summary:
    get:
      tags:
      - summaries
      summary: Get Summary
      description: 'All that a home screen shows: exposure, forecast, the last hour, indices, today''s dose, time left and
        alerts.'
      operationId: get_summary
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
                $ref: '#/components/schemas/Summary'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
  /users/{user_id}/days:
    get:
      tags:
      - summaries
      summary: Get Days
      description: Calendar days in the user's time zone. A day with no data is listed, with no mean and a coverage of 0.
      operationId: get_days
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
            format: date
          - type: 'null'
          description: By default, six days before `end`.
          title: Start
        description: By default, six days before `end`.
      - name: end
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: Included. By default, today.
          title: End
        description: Included. By default, today.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 1000
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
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
                $ref: '#/components/schemas/DaysPage'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
  /users/{user_id}/exposure/period:
    get:
      tags:
      - summaries
      summary: Get Period
      description: A shift, a commute or any other period of up to 1,100 days.
      operationId: get_period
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
        required: true
        schema:
          type: string
          format: date-time
          description: Floored to the minute.
          title: Start
        description: Floored to the minute.
      - name: end
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Floored to the minute, and not included. Now by default.
          title: End
        description: Floored to the minute, and not included. Now by default.
      - name: activity
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - sleep
            - sedentary
            - light
            - moderate
            - high
            type: string
          - type: 'null'
          description: For the dose. By default, the user's own.
          title: Activity
        description: For the dose. By default, the user's own.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Period'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: false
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
                    $ref: '#/components/schemas/Limit'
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
      x-least-role: viewer
      x-open-to-scoped: true
      x-open-to-blinded: true
  /audit:
    get:
      tags:
      - tenant
      summary: List Audit Events
      description: Who changed or took what, newest first. A key that is limited to groups sees the events about their members.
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
      - name: action
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: Action
      - name: key_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Key Id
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
      x-least-role: viewer
      x-open-to-scoped: true
  /users:
    post:
      tags:
      - users
      summary: Create User
      description: A repeated `external_id` is 409, so a retry makes no twin.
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
      x-least-role: field_worker
      x-open-to-scoped: true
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
      - name: search
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          description: Only names and external ids that contain this, in any letter case.
          title: Search
        description: Only names and external ids that contain this, in any letter case.
      - name: external_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: External Id
      - name: group_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Group Id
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
      x-least-role: viewer
      x-open-to-scoped: true
  /users/bulk:
    post:
      tags:
      - users
      summary: Create Users
      description: Enrol up to 2,000 people. The answer is in the same order.
      operationId: create_users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch_UserCreate_'
        required: true
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_UserRead_'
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
      x-least-role: field_worker
      x-open-to-scoped: true
  /webhooks:
    post:
      tags:
      - webhooks
      summary: Create Webhook
      description: The secret is shown only in this answer.
      operationId: create_webhook
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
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
      x-least-role: manager
      x-open-to-scoped: false
    get:
      tags:
      - webhooks
      summary: List Webhooks
      operationId: list_webhooks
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
                $ref: '#/components/schemas/Page_WebhookRead_'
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
      x-least-role: manager
      x-open-to-scoped: false
  /webhooks/{webhook_id}:
    get:
      tags:
      - webhooks
      summary: Get Webhook
      operationId: get_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Webhook Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookRead'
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
      x-least-role: manager
      x-open-to-scoped: false
    patch:
      tags:
      - webhooks
      summary: Update Webhook
      operationId: update_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Webhook Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookUpdate'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookRead'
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
      x-least-role: manager
      x-open-to-scoped: false
    delete:
      tags:
      - webhooks
      summary: Delete Webhook
      operationId: delete_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Webhook Id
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
      x-least-role: manager
      x-open-to-scoped: false
  /webhooks/{webhook_id}/rotate:
    post:
      tags:
      - webhooks
      summary: Rotate Webhook Secret
      description: For 24 hours, each message is signed with the old secret as well.
      operationId: rotate_webhook_secret
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Webhook Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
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
      x-least-role: manager
      x-open-to-scoped: false
  /webhooks/{webhook_id}/ping:
    post:
      tags:
      - webhooks
      summary: Ping Webhook
      description: Send a signed test message, once. Its result appears among the deliveries.
      operationId: ping_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Webhook Id
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryRead'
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
      x-least-role: manager
      x-open-to-scoped: false
  /webhooks/{webhook_id}/deliveries:
    get:
      tags:
      - webhooks
      summary: List Deliveries
      description: The last seven days', newest first.
      operationId: list_deliveries
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
          title: Webhook Id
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
                $ref: '#/components/schemas/Page_DeliveryRead_'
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
      x-least-role: manager
      x-open-to-scoped: false
components:
  schemas:
    AlertRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        user_id:
          type: string
          format: uuid
          title: User Id
        kind:
          type: string
          enum:
          - high_now
          - forecast_high
          - limit_exceeded
          - device_silent
          title: Kind
        level:
          type: integer
          title: Level
          description: 1, or for `high_now` 2 above three times `threshold` and 3 above ten times.
        opened_at:
          type: string
          format: date-time
          title: Opened At
          description: For `high_now`, the first high minute.
        closed_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Closed At
          description: Null while open. For `high_now`, the first minute of cleaner air.
        outcome:
          anyOf:
          - type: string
            enum:
            - cleared
            - unassigned
            - limit_removed
            - withdrawn
          - type: 'null'
          title: Outcome
          description: Why it closed. Only `cleared` is an all-clear.
        peak:
          anyOf:
          - type: number
          - type: 'null'
          title: Peak
          description: The highest minute, or forecast, in µg/m³. Null if silent or withdrawn.
        threshold:
          anyOf:
          - type: number
          - type: 'null'
          title: Threshold
          description: The alert level or the limit that was passed, in µg/m³.
        window_hours:
          anyOf:
          - type: number
          - type: 'null'
          title: Window Hours
          description: The limit's window, for `limit_exceeded`.
        device_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Device Id
          description: The device, for `device_silent`.
      type: object
      required:
      - id
      - user_id
      - kind
      - level
      - opened_at
      - closed_at
      - outcome
      - peak
      - threshold
      - window_hours
      - device_id
      title: AlertRead
      description: One episode. A `forecast_high` that comes true goes on as `high_now`, with the same id.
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
          examples:
          - '2026-03-10T09:00:00Z'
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
          examples:
          - '2026-03-17T17:00:00Z'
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
    BadRow:
      properties:
        index:
          type: integer
          title: Index
        line:
          type: integer
          title: Line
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
      - line
      - code
      - detail
      title: BadRow
      description: '`index` counts data rows from 0. `line` counts the file''s lines, or the sheet''s rows, from 1.'
    Batch_DeviceCreate_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/DeviceCreate'
          type: array
          maxItems: 2000
          minItems: 1
          title: Items
      additionalProperties: false
      type: object
      required:
      - items
      title: Batch[DeviceCreate]
    Batch_UserCreate_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/UserCreate'
          type: array
          maxItems: 2000
          minItems: 1
          title: Items
      additionalProperties: false
      type: object
      required:
      - items
      title: Batch[UserCreate]
    CalibrationCreate:
      properties:
        start:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Start
          description: The calibration covers all earlier time, unless this is set.
        end:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: End
          description: Not included. Null leaves it open.
        calibration:
          anyOf:
          - type: string
            enum:
            - none
            - epa
            - kappa
          - $ref: '#/components/schemas/LinearCalibration'
          - $ref: '#/components/schemas/KappaCalibration'
          title: Calibration
          examples:
          - epa
          - intercept: 2.1
            rh_slope: -0.05
            slope: 0.8
      additionalProperties: false
      type: object
      required:
      - calibration
      title: CalibrationCreate
    CalibrationCreated:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        device_id:
          type: string
          format: uuid
          title: Device Id
        version:
          type: integer
          title: Version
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
        method:
          type: string
          enum:
          - none
          - epa
          - kappa
          - linear
          title: Method
        kappa:
          anyOf:
          - type: number
          - type: 'null'
          title: Kappa
        slope:
          anyOf:
          - type: number
          - type: 'null'
          title: Slope
        rh_slope:
          anyOf:
          - type: number
          - type: 'null'
          title: Rh Slope
        intercept:
          anyOf:
          - type: number
          - type: 'null'
          title: Intercept
        created_at:
          type: string
          format: date-time
          title: Created At
        job:
          $ref: '#/components/schemas/JobRead'
          description: Recomputes the minutes that this version covers.
      type: object
      required:
      - id
      - device_id
      - version
      - start
      - end
      - method
      - kappa
      - slope
      - rh_slope
      - intercept
      - created_at
      - job
      title: CalibrationCreated
    CalibrationRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        device_id:
          type: string
          format: uuid
          title: Device Id
        version:
          type: integer
          title: Version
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
        method:
          type: string
          enum:
          - none
          - epa
          - kappa
          - linear
          title: Method
        kappa:
          anyOf:
          - type: number
          - type: 'null'
          title: Kappa
        slope:
          anyOf:
          - type: number
          - type: 'null'
          title: Slope
        rh_slope:
          anyOf:
          - type: number
          - type: 'null'
          title: Rh Slope
        intercept:
          anyOf:
          - type: number
          - type: 'null'
          title: Intercept
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - device_id
      - version
      - start
      - end
      - method
      - kappa
      - slope
      - rh_slope
      - intercept
      - created_at
      title: CalibrationRead
      description: Of the versions that cover the start of a minute, the highest applies to it.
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
    CohortPage:
      properties:
        at:
          type: string
          format: date-time
          title: At
        total:
          type: integer
          title: Total
        items:
          items:
            $ref: '#/components/schemas/Member'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
      type: object
      required:
      - at
      - total
      - items
      - next
      title: CohortPage
      description: '`total` counts the wearers on all pages.'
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
    Day:
      properties:
        date:
          type: string
          format: date
          title: Date
        minutes:
          type: integer
          title: Minutes
        mean:
          anyOf:
          - type: number
          - type: 'null'
          title: Mean
        coverage:
          type: number
          title: Coverage
        peak:
          anyOf:
          - type: number
          - type: 'null'
          title: Peak
        dose_ug:
          anyOf:
          - type: number
          - type: 'null'
          title: Dose Ug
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
      - date
      - minutes
      - mean
      - coverage
      - peak
      - dose_ug
      - flags
      - calibrations
      title: Day
      description: '`minutes` is the day''s length and `coverage` the share of it that has a value. `peak` is the highest
        minute.'
    DaysPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Day'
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
      title: DaysPage
    DeliveryRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
          description: Sent as `webhook-id`, the same in every attempt.
        event:
          anyOf:
          - type: string
            enum:
            - alert.opened
            - alert.escalated
            - alert.closed
          - type: string
            const: ping
          title: Event
        alert_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Alert Id
        status:
          type: string
          enum:
          - pending
          - delivered
          - failed
          title: Status
        attempts:
          type: integer
          title: Attempts
        created_at:
          type: string
          format: date-time
          title: Created At
        due_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Due At
          description: When the next attempt is due.
        response_status:
          anyOf:
          - type: integer
          - type: 'null'
          title: Response Status
          description: The HTTP status that answered the last attempt.
        error:
          anyOf:
          - type: string
          - type: 'null'
          title: Error
          description: Why the last attempt got no answer.
          examples:
          - timeout
      type: object
      required:
      - id
      - event
      - alert_id
      - status
      - attempts
      - created_at
      - due_at
      - response_status
      - error
      title: DeliveryRead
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
            - age_s
            - interval_s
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
    DeviceHealth:
      properties:
        at:
          type: string
          format: date-time
          title: At
        hours:
          type: integer
          title: Hours
        state:
          type: string
          enum:
          - reporting
          - silent
          - never_seen
          title: State
        last_seen_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Seen At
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
        last_fault_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Fault At
        coverage:
          type: number
          title: Coverage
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
      - hours
      - state
      - last_seen_at
      - last_upload_at
      - last_fault
      - last_fault_at
      - coverage
      - flags
      - calibrations
      title: DeviceHealth
      description: '`last_seen_at` is the last minute with a reading, by the device''s clock, and `last_upload_at` is by ours.


        A device is `silent` once its last value is over 15 minutes old. `coverage`, `flags` and `calibrations` are for the

        `hours` before `at`. `last_fault` says why the latest message that gave no reading gave none.'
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
          examples:
          - SPS30 no. 4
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
            - age_s
            - interval_s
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
    Errors:
      properties:
        mae:
          type: number
          title: Mae
        rmse:
          type: number
          title: Rmse
        bias:
          type: number
          title: Bias
      type: object
      required:
      - mae
      - rmse
      - bias
      title: Errors
      description: Against the reference, in µg/m³. `bias` is positive where the sensor reads high.
    EuropeanIndex:
      properties:
        band:
          anyOf:
          - type: string
            enum:
            - good
            - fair
            - moderate
            - poor
            - very_poor
            - extremely_poor
          - type: 'null'
          title: Band
        pm25:
          anyOf:
          - type: number
          - type: 'null'
          title: Pm25
        coverage:
          type: number
          title: Coverage
      type: object
      required:
      - band
      - pm25
      - coverage
      title: EuropeanIndex
      description: From `pm25`, the mean of the last hour. Null unless that has 45 minutes of data.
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
    Fit:
      properties:
        calibration:
          $ref: '#/components/schemas/Line'
          description: 'Fitted on all pairs: `slope` × raw + `rh_slope` × humidity + `intercept`.'
        interval_s:
          type: number
          title: Interval S
        pairs:
          type: integer
          title: Pairs
          description: The reference's periods that the sensor covers for 75 % of their length.
        coverage:
          type: number
          title: Coverage
          description: The share of the reference's values that are in a pair.
        outliers:
          type: integer
          title: Outliers
          description: Frozen, saturated or wild pairs, which the fit ignores and the errors do not.
        highest_raw:
          type: number
          title: Highest Raw
          description: Above this raw level, the fit is an extrapolation.
        correlation:
          type: number
          title: Correlation
          description: Spearman's, between the raw sensor and the reference.
        held_out:
          $ref: '#/components/schemas/HeldOut'
        concerns:
          items:
            type: string
            enum:
            - no_better_than_raw
            - weak_correlation
            - implausible_coefficients
          type: array
          title: Concerns
          description: Why the fit should not be used.
        applied:
          anyOf:
          - $ref: '#/components/schemas/CalibrationCreated'
          - type: 'null'
      type: object
      required:
      - calibration
      - interval_s
      - pairs
      - coverage
      - outliers
      - highest_raw
      - correlation
      - held_out
      - concerns
      - applied
      title: Fit
    FitRequest:
      properties:
        start:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Start
          description: The calibration covers all earlier time, unless this is set.
        end:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: End
          description: Not included. Null leaves it open.
        reference:
          items:
            $ref: '#/components/schemas/ReferenceValue'
          type: array
          minItems: 20
          title: Reference
        interval_s:
          anyOf:
          - type: integer
            maximum: 604800.0
            minimum: 1.0
          - type: 'null'
          title: Interval S
          description: The period that a value is the mean of. By default, the usual step.
        time_is:
          type: string
          enum:
          - start
          - end
          title: Time Is
          description: Whether a value's time starts or ends its period.
          default: start
        apply:
          type: boolean
          title: Apply
          description: Make the fit the device's next calibration, unless it has `concerns`.
          default: false
      additionalProperties: false
      type: object
      required:
      - reference
      title: FitRequest
      description: '`start` and `end` date the calibration if it is applied. They do not choose the data.'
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
    GroupCreate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
          examples:
          - Night crew
        blinded:
          type: boolean
          title: Blinded
          description: 'Members see only whether their sensor works: no levels, and no pushes about them.'
          default: false
      additionalProperties: false
      type: object
      required:
      - name
      title: GroupCreate
    GroupRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        name:
          type: string
          title: Name
        blinded:
          type: boolean
          title: Blinded
        members:
          type: integer
          title: Members
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - name
      - blinded
      - members
      - created_at
      title: GroupRead
    GroupUpdate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
          examples:
          - Night crew
        blinded:
          type: boolean
          title: Blinded
          description: 'Members see only whether their sensor works: no levels, and no pushes about them.'
      additionalProperties: false
      type: object
      title: GroupUpdate
    HeldOut:
      properties:
        start:
          type: string
          format: date-time
          title: Start
        pairs:
          type: integer
          title: Pairs
        calibration:
          $ref: '#/components/schemas/Line'
        raw:
          $ref: '#/components/schemas/Errors'
        epa:
          $ref: '#/components/schemas/Errors'
        fit:
          $ref: '#/components/schemas/Errors'
      type: object
      required:
      - start
      - pairs
      - calibration
      - raw
      - epa
      - fit
      title: HeldOut
      description: Errors on the later half of the pairs. `fit` is that of `calibration`, which saw only the earlier half.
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
    ImportReceipt:
      properties:
        accepted:
          type: integer
          title: Accepted
        conflicts:
          type: integer
          title: Conflicts
        skipped:
          type: integer
          title: Skipped
        rejected_count:
          type: integer
          title: Rejected Count
        rejected:
          items:
            $ref: '#/components/schemas/BadRow'
          type: array
          title: Rejected
        columns:
          additionalProperties:
            type: string
          type: object
          title: Columns
        timezones:
          items:
            type: string
          type: array
          title: Timezones
        interval_s:
          anyOf:
          - type: integer
          - type: 'null'
          title: Interval S
        first_time:
          type: string
          title: First Time
        last_time:
          type: string
          title: Last Time
        notes:
          items:
            type: string
          type: array
          title: Notes
      type: object
      required:
      - accepted
      - conflicts
      - skipped
      - rejected_count
      - rejected
      - columns
      - timezones
      - interval_s
      - first_time
      - last_time
      - notes
      title: ImportReceipt
      description: 'A row that was imported before counts as accepted. `conflicts` counts those whose time already had another

        PM2.5 value, which stands. `rejected` lists the first 100 of `rejected_count` bad rows. `skipped` counts rows with

        no PM2.5 value. `columns` gives the file''s name for each field that was taken.'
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
        role:
          anyOf:
          - type: string
            enum:
            - viewer
            - field_worker
            - manager
          - type: 'null'
          title: Role
          description: Only a tenant key has one.
        group_ids:
          anyOf:
          - items:
              type: string
              format: uuid
            type: array
          - type: 'null'
          title: Group Ids
          description: Null reaches the whole tenant.
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
        last_used_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Used At
          description: To within five minutes. Not kept for a device's key.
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
      - role
      - group_ids
      - expires_at
      - last_used_at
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
        role:
          anyOf:
          - type: string
            enum:
            - viewer
            - field_worker
            - manager
          - type: 'null'
          title: Role
          description: Only a tenant key has one.
        group_ids:
          anyOf:
          - items:
              type: string
              format: uuid
            type: array
          - type: 'null'
          title: Group Ids
          description: Null reaches the whole tenant.
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
        last_used_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Used At
          description: To within five minutes. Not kept for a device's key.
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
      - role
      - group_ids
      - expires_at
      - last_used_at
      - created_at
      title: KeyRead
    Limit:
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
    Line:
      properties:
        slope:
          type: number
          title: Slope
        rh_slope:
          type: number
          title: Rh Slope
        intercept:
          type: number
          title: Intercept
      type: object
      required:
      - slope
      - rh_slope
      - intercept
      title: Line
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
    Member:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        name:
          type: string
          title: Name
        attention:
          items:
            type: string
            enum:
            - high_now
            - limit_exceeded
            - forecast_high
            - device_silent
            - sensor_fault
          type: array
          title: Attention
        current:
          anyOf:
          - $ref: '#/components/schemas/Current'
          - type: 'null'
        status:
          type: string
          enum:
          - within
          - exceeded
          - insufficient_data
          title: Status
        coverage:
          type: number
          title: Coverage
        windows:
          items:
            $ref: '#/components/schemas/Window'
          type: array
          title: Windows
        device_ids:
          items:
            type: string
            format: uuid
          type: array
          title: Device Ids
        last_upload_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Upload At
        flags:
          items:
            $ref: '#/components/schemas/Flag'
          type: array
          title: Flags
        alerts:
          items:
            $ref: '#/components/schemas/AlertRead'
          type: array
          title: Alerts
      type: object
      required:
      - id
      - name
      - attention
      - current
      - status
      - coverage
      - windows
      - device_ids
      - last_upload_at
      - flags
      - alerts
      title: Member
      description: '`status` is the worst of the windows'', and `coverage` is the longest window''s.


        `attention` gives the reasons to look at this wearer, the most urgent first. `device_ids`, `last_upload_at` and

        `alerts` are as they stand now.'
    MessageReceipt:
      properties:
        accepted:
          type: integer
          title: Accepted
        rejected:
          items:
            $ref: '#/components/schemas/Rejected'
          type: array
          title: Rejected
        result:
          type: string
          enum:
          - stored
          - no_reading
          - unknown_device
          - ignored
          title: Result
        detail:
          anyOf:
          - type: string
          - type: 'null'
          title: Detail
      type: object
      required:
      - accepted
      - rejected
      - result
      - detail
      title: MessageReceipt
      description: '`ignored` is routine traffic, such as a join. For `no_reading`, `detail` is also the device''s `last_fault`.'
    ModelChoice:
      properties:
        id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: Id
          description: One of this user's models, or null for the shared model alone.
          examples:
          - null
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
    OwnKey:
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
        role:
          anyOf:
          - type: string
            enum:
            - viewer
            - field_worker
            - manager
          - type: 'null'
          title: Role
          description: Only a tenant key has one.
        group_ids:
          anyOf:
          - items:
              type: string
              format: uuid
            type: array
          - type: 'null'
          title: Group Ids
          description: Null reaches the whole tenant.
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
        last_used_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Used At
          description: To within five minutes. Not kept for a device's key.
        created_at:
          type: string
          format: date-time
          title: Created At
        blinded:
          type: boolean
          title: Blinded
          description: This wearer is in a blinded group, and is shown no levels.
      type: object
      required:
      - id
      - kind
      - hint
      - label
      - user_id
      - device_id
      - role
      - group_ids
      - expires_at
      - last_used_at
      - created_at
      - blinded
      title: OwnKey
    Page_AlertRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AlertRead'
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
      title: Page[AlertRead]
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
    Page_CalibrationRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/CalibrationRead'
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
      title: Page[CalibrationRead]
    Page_DeliveryRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/DeliveryRead'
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
      title: Page[DeliveryRead]
    Page_DeviceCreated_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/DeviceCreated'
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
      title: Page[DeviceCreated]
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
    Page_GroupRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/GroupRead'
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
      title: Page[GroupRead]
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
    Page_PairingRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PairingRead'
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
      title: Page[PairingRead]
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
    Page_PushSubscriptionRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PushSubscriptionRead'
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
      title: Page[PushSubscriptionRead]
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
    Page_WebhookRead_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/WebhookRead'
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
      title: Page[WebhookRead]
    PairingCreate:
      properties:
        user_id:
          type: string
          format: uuid
          title: User Id
          description: Whose phone it is. Leave it out for the coordinator's view.
        valid_minutes:
          type: integer
          maximum: 10080.0
          minimum: 1.0
          title: Valid Minutes
          default: 60
          examples:
          - 60
        role:
          type: string
          enum:
          - viewer
          - field_worker
          - manager
          title: Role
          description: For staff.
          default: manager
        group_ids:
          anyOf:
          - items:
              type: string
              format: uuid
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Group Ids
          description: 'For staff: reach only these groups.'
          examples:
          - null
        key_expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Key Expires At
          description: For staff.
          examples:
          - null
      additionalProperties: false
      type: object
      title: PairingCreate
    PairingIssued:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
        role:
          anyOf:
          - type: string
            enum:
            - viewer
            - field_worker
            - manager
          - type: 'null'
          title: Role
        group_ids:
          anyOf:
          - items:
              type: string
              format: uuid
            type: array
          - type: 'null'
          title: Group Ids
        key_expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Key Expires At
        created_at:
          type: string
          format: date-time
          title: Created At
        expires_at:
          type: string
          format: date-time
          title: Expires At
        url:
          type: string
          title: Url
          description: Works once.
          examples:
          - https://air.example.org/app/#pair=CODE
        qr_code:
          type: string
          title: Qr Code
          description: The same link, as a `data:` URL of an SVG image.
      type: object
      required:
      - id
      - user_id
      - role
      - group_ids
      - key_expires_at
      - created_at
      - expires_at
      - url
      - qr_code
      title: PairingIssued
    PairingRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        user_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          title: User Id
        role:
          anyOf:
          - type: string
            enum:
            - viewer
            - field_worker
            - manager
          - type: 'null'
          title: Role
        group_ids:
          anyOf:
          - items:
              type: string
              format: uuid
            type: array
          - type: 'null'
          title: Group Ids
        key_expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Key Expires At
        created_at:
          type: string
          format: date-time
          title: Created At
        expires_at:
          type: string
          format: date-time
          title: Expires At
      type: object
      required:
      - id
      - user_id
      - role
      - group_ids
      - key_expires_at
      - created_at
      - expires_at
      title: PairingRead
    PairingRedeem:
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
        code:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Code
          description: What follows `#pair=` in the link.
          examples:
          - 3q2-7wE5kZbX1mJt0aVcHg
      additionalProperties: false
      type: object
      required:
      - code
      title: PairingRedeem
    Period:
      properties:
        start:
          type: string
          format: date-time
          title: Start
        end:
          type: string
          format: date-time
          title: End
        minutes:
          type: integer
          title: Minutes
        mean:
          anyOf:
          - type: number
          - type: 'null'
          title: Mean
        coverage:
          type: number
          title: Coverage
        peak:
          anyOf:
          - type: number
          - type: 'null'
          title: Peak
        dose_ug:
          anyOf:
          - type: number
          - type: 'null'
          title: Dose Ug
        twa_8h:
          anyOf:
          - type: number
          - type: 'null'
          title: Twa 8H
        peak_15min:
          anyOf:
          - type: number
          - type: 'null'
          title: Peak 15Min
        peak_15min_start:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Peak 15Min Start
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
      - start
      - end
      - minutes
      - mean
      - coverage
      - peak
      - dose_ug
      - twa_8h
      - peak_15min
      - peak_15min_start
      - flags
      - calibrations
      title: Period
      description: '`twa_8h` is `mean` × the period''s hours ÷ 8, so it takes gaps to be like the measured time.


        `peak` is the highest minute. `peak_15min` is the highest mean of 15 minutes in a row, and is null unless some 15

        have a value in 12. `dose_ug` counts measured minutes only.'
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
    PushKeyRead:
      properties:
        public_key:
          type: string
          title: Public Key
          description: In base64url. Pass it to `pushManager.subscribe` as `applicationServerKey`.
      type: object
      required:
      - public_key
      title: PushKeyRead
    PushKeys:
      properties:
        p256dh:
          type: string
          pattern: ^[A-Za-z0-9_+/-]{87}=?$
          title: P256Dh
          examples:
          - BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU
        auth:
          type: string
          pattern: ^[A-Za-z0-9_+/-]{22}(==)?$
          title: Auth
          examples:
          - AAECAwQFBgcICQoLDA0ODw
      type: object
      required:
      - p256dh
      - auth
      title: PushKeys
    PushSubscriptionCreate:
      properties:
        endpoint:
          type: string
          maxLength: 2000
          title: Endpoint
          examples:
          - https://push.example.org/send/1f3a
        keys:
          $ref: '#/components/schemas/PushKeys'
      type: object
      required:
      - endpoint
      - keys
      title: PushSubscriptionCreate
      description: A browser's `PushSubscription.toJSON()`.
    PushSubscriptionRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        endpoint:
          type: string
          title: Endpoint
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - endpoint
      - created_at
      title: PushSubscriptionRead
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
    ReferenceValue:
      properties:
        time:
          type: string
          format: date-time
          title: Time
          examples:
          - '2026-03-10T09:00:00Z'
        pm25:
          anyOf:
          - type: number
            maximum: 50000.0
            minimum: -50.0
          - type: 'null'
          title: Pm25
          description: Null if missing. Monitors can read a little below 0.
      additionalProperties: false
      type: object
      required:
      - time
      - pm25
      title: ReferenceValue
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
          examples:
          - 019cd6f2-8a40-7c3e-9b1d-5f0a2e7c4d18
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
          examples:
          - 3f9a1c2e7b04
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
    StaffKeyCreate:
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
        role:
          type: string
          enum:
          - viewer
          - field_worker
          - manager
          title: Role
          default: manager
        group_ids:
          anyOf:
          - items:
              type: string
              format: uuid
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Group Ids
          description: Reach only the members of these groups.
          examples:
          - null
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
          examples:
          - null
      additionalProperties: false
      type: object
      title: StaffKeyCreate
    Summary:
      properties:
        at:
          type: string
          format: date-time
          title: At
        user:
          $ref: '#/components/schemas/Wearer'
        exposure:
          $ref: '#/components/schemas/Exposure'
        forecast:
          $ref: '#/components/schemas/Forecast'
        last_hour:
          items:
            $ref: '#/components/schemas/Point'
          type: array
          title: Last Hour
        us_aqi:
          $ref: '#/components/schemas/UsAqi'
        european_index:
          $ref: '#/components/schemas/EuropeanIndex'
        today:
          $ref: '#/components/schemas/Today'
        time_left:
          items:
            $ref: '#/components/schemas/TimeLeft'
          type: array
          title: Time Left
        alerts:
          items:
            $ref: '#/components/schemas/AlertRead'
          type: array
          title: Alerts
      type: object
      required:
      - at
      - user
      - exposure
      - forecast
      - last_hour
      - us_aqi
      - european_index
      - today
      - time_left
      - alerts
      title: Summary
      description: '`last_hour` leaves gaps out. `time_left` is in the order of `exposure.windows`. `alerts` are those open
        now.'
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
            $ref: '#/components/schemas/Limit'
          type: array
          title: Limits
        alert_pm25:
          type: number
          title: Alert Pm25
        valid_coverage:
          type: number
          title: Valid Coverage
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
      - alert_pm25
      - valid_coverage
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
            $ref: '#/components/schemas/Limit'
          type: array
          title: Limits
        alert_pm25:
          type: number
          title: Alert Pm25
        valid_coverage:
          type: number
          title: Valid Coverage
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
      - alert_pm25
      - valid_coverage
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
              $ref: '#/components/schemas/Limit'
            type: array
            maxItems: 10
            minItems: 1
          title: Limits
          description: A list of limits, or the name of a preset.
          examples:
          - who
        alert_pm25:
          type: number
          maximum: 50000.0
          minimum: 1.0
          title: Alert Pm25
          description: The alert level of every user who has none set for them.
        valid_coverage:
          type: number
          maximum: 1.0
          minimum: 0.01
          title: Valid Coverage
          description: The share of a period that makes it valid.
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
    TimeLeft:
      properties:
        hours:
          type: number
          title: Hours
        limit:
          type: number
          title: Limit
        prospect:
          type: string
          enum:
          - exceeded
          - approaching
          - not_reached
          - unknown
          title: Prospect
        minutes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Minutes
        coverage:
          type: number
          title: Coverage
      type: object
      required:
      - hours
      - limit
      - prospect
      - minutes
      - coverage
      title: TimeLeft
      description: '`minutes` is 0 when `exceeded`, and null when the limit is `not_reached` at this level or there is no
        forecast.


        It counts until the window''s status would turn to exceeded. What was breathed in a gap is not known, so with

        `coverage` under 0.75 it is the most that can be left.'
    Today:
      properties:
        date:
          type: string
          format: date
          title: Date
        start:
          type: string
          format: date-time
          title: Start
        mean:
          anyOf:
          - type: number
          - type: 'null'
          title: Mean
        coverage:
          type: number
          title: Coverage
        peak:
          anyOf:
          - type: number
          - type: 'null'
          title: Peak
        dose_ug:
          anyOf:
          - type: number
          - type: 'null'
          title: Dose Ug
      type: object
      required:
      - date
      - start
      - mean
      - coverage
      - peak
      - dose_ug
      title: Today
      description: The local day so far, which `coverage` is a share of. `dose_ug` is what was breathed in while measured.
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
    UsAqi:
      properties:
        value:
          anyOf:
          - type: integer
          - type: 'null'
          title: Value
        category:
          anyOf:
          - type: string
            enum:
            - good
            - moderate
            - unhealthy_for_sensitive_groups
            - unhealthy
            - very_unhealthy
            - hazardous
          - type: 'null'
          title: Category
        nowcast:
          anyOf:
          - type: number
          - type: 'null'
          title: Nowcast
        coverage:
          type: number
          title: Coverage
      type: object
      required:
      - value
      - category
      - nowcast
      - coverage
      title: UsAqi
      description: From the NowCast of the last 12 hours. Null unless two of the last three have 45 minutes of data each.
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
        external_id:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: External Id
          description: Your own id for them, unique in the tenant.
          examples:
          - null
        attributes:
          patternProperties:
            ^[^\x00-\x1f]*$:
              anyOf:
              - type: string
                maxLength: 200
                minLength: 1
                pattern: ^[^\x00-\x1f]*$
              - type: integer
              - type: number
          propertyNames:
            maxLength: 200
            minLength: 1
          type: object
          maxProperties: 50
          title: Attributes
          description: Names of your own, with text or numbers.
          default: {}
          examples:
          - site: North
        group_ids:
          items:
            type: string
            format: uuid
          type: array
          maxItems: 100
          title: Group Ids
          default: []
          examples:
          - []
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
                $ref: '#/components/schemas/Limit'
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
          anyOf:
          - type: number
            maximum: 50000.0
            minimum: 1.0
            description: The level that counts as high now, in µg/m³.
          - type: 'null'
          title: Alert Pm25
          description: Replaces the tenant's alert level for this user.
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
        external_id:
          anyOf:
          - type: string
          - type: 'null'
          title: External Id
        attributes:
          additionalProperties:
            anyOf:
            - type: string
            - type: integer
            - type: number
          type: object
          title: Attributes
        group_ids:
          items:
            type: string
            format: uuid
          type: array
          title: Group Ids
        timezone:
          type: string
          title: Timezone
        limits:
          anyOf:
          - items:
              $ref: '#/components/schemas/Limit'
            type: array
          - type: 'null'
          title: Limits
          description: Set by the tenant for this user. Null means the tenant's own.
        own_limits:
          items:
            $ref: '#/components/schemas/Limit'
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
          description: The tenant's level for this user. Staff are told of air above it.
        alert_pm25_is_default:
          type: boolean
          title: Alert Pm25 Is Default
          description: It follows the tenant's `alert_pm25`.
        own_alert_pm25:
          anyOf:
          - type: number
          - type: 'null'
          title: Own Alert Pm25
          description: Set by the user, whose phone is told only of air above it.
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - name
      - external_id
      - attributes
      - group_ids
      - timezone
      - limits
      - own_limits
      - activity
      - alert_pm25
      - alert_pm25_is_default
      - own_alert_pm25
      - created_at
      title: UserRead
      description: A user key is not shown `attributes` or `group_ids`, which may give away the arm of a trial.
    UserUpdate:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f]*$
          title: Name
        external_id:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: External Id
        attributes:
          patternProperties:
            ^[^\x00-\x1f]*$:
              anyOf:
              - type: string
                maxLength: 200
                minLength: 1
                pattern: ^[^\x00-\x1f]*$
              - type: integer
              - type: number
          propertyNames:
            maxLength: 200
            minLength: 1
          type: object
          maxProperties: 50
          title: Attributes
          description: Replaces all of them.
          examples:
          - site: North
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
                $ref: '#/components/schemas/Limit'
              type: array
              maxItems: 10
              minItems: 1
            description: A list of limits, or the name of a preset.
          - type: 'null'
          title: Limits
          description: Null returns to the tenant's limits.
        own_limits:
          items:
            $ref: '#/components/schemas/Limit'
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
          description: Applies from now. Past doses stay as they were.
        alert_pm25:
          anyOf:
          - type: number
            maximum: 50000.0
            minimum: 1.0
            description: The level that counts as high now, in µg/m³.
          - type: 'null'
          title: Alert Pm25
          description: Null returns to the tenant's alert level.
        own_alert_pm25:
          anyOf:
          - type: number
            maximum: 50000.0
            minimum: 1.0
            description: The level that counts as high now, in µg/m³.
          - type: 'null'
          title: Own Alert Pm25
      additionalProperties: false
      type: object
      title: UserUpdate
      description: A user key's `limits` and `alert_pm25` become their `own_limits` and `own_alert_pm25`.
    Wearer:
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
      type: object
      required:
      - id
      - name
      - timezone
      - activity
      - alert_pm25
      title: Wearer
    WebhookCreate:
      properties:
        url:
          type: string
          maxLength: 2000
          title: Url
          examples:
          - https://example.org/breathzone
        label:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: Label
        kinds:
          items:
            type: string
            enum:
            - high_now
            - forecast_high
            - limit_exceeded
            - device_silent
          type: array
          maxItems: 4
          minItems: 1
          title: Kinds
          description: The kinds of alert to send.
          default:
          - high_now
          - forecast_high
          - limit_exceeded
          - device_silent
      additionalProperties: false
      type: object
      required:
      - url
      title: WebhookCreate
    WebhookRead:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        url:
          type: string
          title: Url
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        kinds:
          items:
            type: string
            enum:
            - high_now
            - forecast_high
            - limit_exceeded
            - device_silent
          type: array
          title: Kinds
        enabled:
          type: boolean
          title: Enabled
        created_at:
          type: string
          format: date-time
          title: Created At
        rotated_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Rotated At
      type: object
      required:
      - id
      - url
      - label
      - kinds
      - enabled
      - created_at
      - rotated_at
      title: WebhookRead
    WebhookUpdate:
      properties:
        url:
          type: string
          maxLength: 2000
          title: Url
        label:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f]*$
          - type: 'null'
          title: Label
          examples:
          - Control room
        kinds:
          items:
            type: string
            enum:
            - high_now
            - forecast_high
            - limit_exceeded
            - device_silent
          type: array
          maxItems: 4
          minItems: 1
          title: Kinds
          description: The kinds of alert to send.
        enabled:
          type: boolean
          title: Enabled
          description: A disabled webhook is sent nothing, and does not catch up later.
      additionalProperties: false
      type: object
      title: WebhookUpdate
    WebhookWithSecret:
      properties:
        id:
          type: string
          format: uuid
          title: Id
        url:
          type: string
          title: Url
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        kinds:
          items:
            type: string
            enum:
            - high_now
            - forecast_high
            - limit_exceeded
            - device_silent
          type: array
          title: Kinds
        enabled:
          type: boolean
          title: Enabled
        created_at:
          type: string
          format: date-time
          title: Created At
        rotated_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Rotated At
        secret:
          type: string
          title: Secret
          description: Verifies signatures, with any Standard Webhooks library. It is shown only now.
      type: object
      required:
      - id
      - url
      - label
      - kinds
      - enabled
      - created_at
      - rotated_at
      - secret
      title: WebhookWithSecret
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
    Reading:
      type: object
      required:
      - pm25
      properties:
        time:
          description: RFC 3339 with an offset, or Unix seconds. A lone reading may leave it out.
          anyOf:
          - type: string
            format: date-time
          - type: number
        pm25:
          type: number
          minimum: 0
          maximum: 50000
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
    Upload:
      type: object
      required:
      - readings
      properties:
        readings:
          type: array
          items:
            $ref: '#/components/schemas/Reading'
          maxItems: 50000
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
      description: A member of staff or a program of one tenant. `x-least-role` gives the role that a route needs.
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
