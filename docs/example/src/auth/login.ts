import { randomUUID } from "node:crypto";
import { User } from "../user";
import { hashPassword } from "./passwords";

export function login(email: string, password: string) {
  const user = User.find(email);
  if (!user || user.hash !== hashPassword(password, user.salt)) {
    throw new Error(`Wrong password for ${email}`);
  }
  user.session = randomUUID();
  user.save();
  return user.session;
}
