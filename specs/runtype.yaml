openapi: 3.1.0
info:
  title: Runtype
  version: "1"
  description: The WebMCP tools that Runtype has seen on a chat surface.

servers:
  - url: https://api.runtype.com
    description: Production
  - url: https://api.runtype-staging.com
    description: Staging

security:
  - bearerAuth: []

paths:
  /v1/products/{productId}/surfaces/{surfaceId}/discovered-tools:
    get:
      operationId: listDiscoveredTools
      tags: [surfaces]
      summary: List discovered WebMCP tools
      description: >-
        Gives the page tools that a chat surface has seen in the last 7 days, by validated request origin.
        Whether a tool is admitted is not stored: each call works it out from the surface's current
        `behavior.webmcp` allowlist.
      parameters:
        - name: productId
          in: path
          required: true
          description: The id of the product.
          schema:
            type: string
        - name: surfaceId
          in: path
          required: true
          description: The id of the chat surface.
          schema:
            type: string
      responses:
        "200":
          description: The tools, grouped by request origin.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ListDiscoveredToolsResponse"
              example:
                origins:
                  - requestOrigin: string
                    tools:
                      - description: string
                        firstSeenAt: string
                        lastSeenAt: string
                        parametersSchema: {}
                        reportedPageOrigin: string
                        source: observed
                        status: admitted
                        toolName: string
                windowDays: 1.1
        "401":
          description: The token is missing or wrong.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ErrorResponse"
        "403":
          description: The token lacks a permission.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ErrorResponse"
        "404":
          description: There is no such surface.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ErrorResponse"

components:
  securitySchemes:
    bearerAuth:
      type: http
      scheme: bearer
      description: An API key, usually kept in `RUNTYPE_API_KEY`, or a Clerk session token.

  schemas:
    ListDiscoveredToolsResponse:
      type: object
      description: The tools that a surface has seen lately.
      required: [origins, windowDays]
      properties:
        origins:
          type: array
          description: One entry for each request origin.
          items:
            $ref: "#/components/schemas/DiscoveredOrigin"
        windowDays:
          type: number
          format: double
          description: How many days back the list reaches.

    DiscoveredOrigin:
      type: object
      description: The tools seen from one origin.
      required: [requestOrigin, tools]
      properties:
        requestOrigin:
          type: string
          description: The validated origin of the requests.
        tools:
          type: array
          description: The tools that its pages offered.
          items:
            $ref: "#/components/schemas/DiscoveredTool"

    DiscoveredTool:
      type: object
      description: A WebMCP tool that a page offered.
      required:
        - description
        - firstSeenAt
        - lastSeenAt
        - parametersSchema
        - reportedPageOrigin
        - source
        - status
        - toolName
      properties:
        toolName:
          type: string
          description: The name of the tool.
        description:
          type: [string, "null"]
          description: What the tool does.
        parametersSchema:
          type: [object, "null"]
          additionalProperties: true
          description: The schema of the tool's parameters.
        status:
          type: string
          enum: [admitted, disabled, not_in_allowlist]
          description: Whether the surface's current allowlist admits the tool, and if not, why.
        source:
          type: string
          enum: [observed, probe]
          description: How the tool was found.
        reportedPageOrigin:
          type: [string, "null"]
          description: The page origin that the client reported. It serves only for diagnosis.
        firstSeenAt:
          type: string
          description: When the tool was first seen. No format is documented.
        lastSeenAt:
          type: string
          description: When the tool was last seen. No format is documented.

    ErrorResponse:
      type: object
      description: Why a request failed.
      required: [error]
      properties:
        error:
          type: string
          description: What went wrong.
