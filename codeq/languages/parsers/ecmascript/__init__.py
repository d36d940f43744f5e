"""What the JavaScript, TypeScript, Vue and Svelte parsers share."""
