openapi: 3.1.0
info:
  title: ElevenLabs
  version: "1"
  description: The tools of an MCP server that is configured for ElevenLabs agents.

servers:
  - url: https://api.elevenlabs.io
    description: Production
  - url: https://api.us.elevenlabs.io
    description: Production US
  - url: https://api.eu.residency.elevenlabs.io
    description: Production EU
  - url: https://api.in.residency.elevenlabs.io
    description: Production India
  - url: https://api.sg.residency.elevenlabs.io
    description: Production Singapore

security:
  - apiKey: []

paths:
  /v1/convai/mcp-servers/{mcp_server_id}/tools:
    get:
      operationId: listMcpServerTools
      tags: [mcp]
      summary: List the tools of an MCP server
      description: Gives every tool that one MCP server configuration offers.
      parameters:
        - name: mcp_server_id
          in: path
          required: true
          description: The id of the MCP server.
          schema:
            type: string
        - name: environment
          in: query
          description: >-
            The environment that supplies the variables in the server's URL, headers or auth connection.
            Use the one that the conversation runs in.
          schema:
            type: string
            default: production
      responses:
        "200":
          description: The server's tools.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ListMcpServerToolsResponse"
              example:
                success: true
                tools:
                  - name: weather_by_zapier_get_current
                    inputSchema:
                      properties:
                        latitude:
                          description: Latitude
                          type: string
                        longitude:
                          description: Longitude
                          type: string
                      required: [latitude, longitude]
                      type: object
                    description: Gets current weather conditions for a location.
                  - name: tool2
                    inputSchema:
                      properties: {}
                      type: object
                    description: Description of tool2
                tool_approval_statuses: []
        "401":
          description: The API key is missing or wrong. The body is not confirmed for this endpoint.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ErrorResponse"
        "404":
          description: There is no such MCP server. The body is not confirmed for this endpoint.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ErrorResponse"
        "422":
          description: The request failed validation.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HTTPValidationError"
        "429":
          description: Too many requests. The body is not confirmed for this endpoint.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ErrorResponse"

components:
  securitySchemes:
    apiKey:
      type: apiKey
      in: header
      name: xi-api-key
      description: An ElevenLabs API key, usually kept in `ELEVENLABS_API_KEY`.

  schemas:
    ListMcpServerToolsResponse:
      type: object
      description: The tools of an MCP server, and how far each is approved.
      required: [success, tools]
      properties:
        success:
          type: boolean
          description: Whether the tools could be listed.
        tools:
          type: array
          description: The tools that the server offers.
          items:
            $ref: "#/components/schemas/Tool"
        tool_approval_statuses:
          type: array
          description: >-
            The approval status of each tool found. Empty unless the server is a saved one that approves
            tools one by one.
          items:
            $ref: "#/components/schemas/MCPToolApprovalStatus"
        error_message:
          type: [string, "null"]
          description: What went wrong, where `success` is false.

    Tool:
      type: object
      description: A tool that a client can call.
      required: [name, inputSchema]
      additionalProperties: true
      properties:
        name:
          type: string
          description: The name to call the tool by.
        inputSchema:
          type: object
          additionalProperties: true
          description: The JSON Schema of the tool's arguments.
        title:
          type: [string, "null"]
          description: A name to show to people.
        description:
          type: [string, "null"]
          description: What the tool does.
        execution:
          description: How the tool runs. Only in MCP revision 2025-11-25.
          anyOf:
            - $ref: "#/components/schemas/ToolExecution"
            - type: "null"
        outputSchema:
          type: [object, "null"]
          additionalProperties: true
          description: The JSON Schema of the tool's result.
        icons:
          type: [array, "null"]
          description: Icons to show for the tool.
          items:
            $ref: "#/components/schemas/Icon"
        annotations:
          description: Hints about the tool. Do not act on those of a server that you do not trust.
          anyOf:
            - $ref: "#/components/schemas/ToolAnnotations"
            - type: "null"
        _meta:
          type: [object, "null"]
          additionalProperties: true
          description: Metadata that the server attaches to the tool.

    ToolExecution:
      type: object
      description: How a tool runs. Only in MCP revision 2025-11-25.
      additionalProperties: true
      properties:
        taskSupport:
          type: [string, "null"]
          enum: [forbidden, optional, required, null]
          description: Whether the tool may or must run as a task.

    Icon:
      type: object
      description: An icon for a user interface, with optional sizes. From MCP revision 2025-11-25 on.
      required: [src]
      additionalProperties: true
      properties:
        src:
          type: string
          description: Where the image is.
        mimeType:
          type: [string, "null"]
          description: The media type of the image.
        sizes:
          type: [array, "null"]
          description: The sizes that the image suits.
          items:
            type: string
        theme:
          type: [string, "null"]
          enum: [light, dark, null]
          description: The background that the image suits.

    ToolAnnotations:
      type: object
      description: >-
        Hints that describe a tool. None of them, not even `title`, is sure to be true, so never decide to
        use a tool on the hints of a server that you do not trust.
      additionalProperties: true
      properties:
        title:
          type: [string, "null"]
          description: A name to show to people.
        readOnlyHint:
          type: [boolean, "null"]
          description: The tool claims to change nothing.
        destructiveHint:
          type: [boolean, "null"]
          description: The tool may delete or overwrite data.
        idempotentHint:
          type: [boolean, "null"]
          description: The tool claims that a repeated call has no further effect.
        openWorldHint:
          type: [boolean, "null"]
          description: The tool may reach outside systems.

    MCPToolApprovalStatus:
      type: object
      description: The approval status of a tool, worked out from its current definition.
      required: [tool_id, state]
      properties:
        tool_id:
          type: string
          description: The tool's canonical id, `mcp:<server_id>:<tool_name>`.
        state:
          type: string
          enum: [up_to_date, needs_review, not_approved]
          description: Whether an approval is stored, and still matches the tool's definition.
        approval_policy:
          type: [string, "null"]
          enum: [auto_approved, requires_approval, null]
          default: requires_approval
          description: The stored policy for running the tool. Set once the tool is approved.
        approved_definition:
          description: The definition as last approved. Given where the tool needs review and a snapshot exists.
          anyOf:
            - $ref: "#/components/schemas/MCPApprovedToolDefinition"
            - type: "null"

    MCPApprovedToolDefinition:
      type: object
      description: A snapshot of a tool's definition, taken when it was approved.
      properties:
        description:
          type: string
          default: ""
          description: The description that the server gave then.
        input_schema:
          type: object
          additionalProperties: true
          description: The JSON Schema of the arguments that the server gave then.

    HTTPValidationError:
      type: object
      description: Why a request failed validation.
      properties:
        detail:
          type: array
          description: One entry for each fault.
          items:
            $ref: "#/components/schemas/ValidationError"

    ValidationError:
      type: object
      description: One fault in a request.
      required: [loc, msg, type]
      properties:
        loc:
          type: array
          description: The path to the value at fault.
          items:
            $ref: "#/components/schemas/ValidationErrorLocItems"
        msg:
          type: string
          description: What is wrong.
        type:
          type: string
          description: The kind of fault.

    ValidationErrorLocItems:
      type: [string, integer]
      description: "One step of a path: a name or an index."

    ErrorResponse:
      type: object
      description: The vendor's general error body. It is not confirmed for this endpoint, so every member is optional.
      properties:
        detail:
          $ref: "#/components/schemas/ErrorDetail"

    ErrorDetail:
      type: object
      description: What went wrong.
      properties:
        type:
          type: string
          description: The category of the error.
        code:
          type: string
          description: The error, for programs.
        message:
          type: string
          description: The error, for people.
        status:
          type: string
          description: A status word for the error.
        request_id:
          type: string
          description: The id of the request.
        param:
          type: [string, "null"]
          description: The parameter at fault, if there is one.
