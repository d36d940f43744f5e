const users = new Map<string, User>();

export class User {
  session?: string;

  constructor(public email: string, public salt: string, public hash: string) {}

  static find(email: string): User | undefined {
    return users.get(email);
  }

  save() {
    users.set(this.email, this);
  }
}
