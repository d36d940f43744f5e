import { Router } from "express";
import { login } from "../auth/login";
import { User } from "../user";

export const router = Router();

router.post("/sessions", (request, response) => {
  // TODO: limit the rate of attempts
  response.json(login(request.body.email, request.body.password));
});

router.get("/users/:email", (request, response) => {
  response.json({ exists: User.find(request.params.email) !== undefined });
});
