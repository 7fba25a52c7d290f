# Texts in which ts-morph's writer loses its place, unless generator/kit/text/literals.ts spells them with care.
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
