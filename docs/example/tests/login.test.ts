import { expect, test } from "vitest";
import { login } from "../src/auth/login";

test("a stranger cannot log in", () => {
  expect(() => login("nobody@example.com", "secret")).toThrow();
});
