# Texts that ts-morph's writer misreads, unless generator/kit/misread-text.ts hides them from it.
openapi: 3.1.0
info: { title: Misread text, version: "1" }
paths: {}
components:
  schemas:
    Separator:
      description: A string that ends in a backslash, and then one that looks like the start of a comment.
      enum: ['\', "/*", "`"]
    Folder:
      type: object
      required: ['C:\']
      properties:
        'C:\':
          enum: ['\', "/*"]
        glob:
          description: A pattern with a slash and a backtick in a class.
          type: string
          pattern: "^[/`]"
        __text0_:
          description: A name like a placeholder, such as __text1_.
          type: object
          properties:
            depth: { type: integer }
