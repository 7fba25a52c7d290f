openapi: 3.1.0
info: { title: Files, version: "1" }
paths:
  /backup:
    put:
      operationId: putBackup
      requestBody: { required: true, content: { application/octet-stream: {} } }
      responses: { "204": { description: Saved. } }
