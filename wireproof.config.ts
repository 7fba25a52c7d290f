import { defineConfig } from "wireproof";

export default defineConfig({
  shared: "generated/shared",
  apis: [
    {
      input: "specs/elevenlabs.yaml",
      output: "generated/elevenlabs",
      openapiTypes: true,
      jsonSchemas: true,
      tools: true,
    },
    {
      input: "specs/runtype.yaml",
      output: "generated/runtype",
      openapiTypes: true,
      jsonSchemas: true,
      tools: true,
    },
  ],
});
