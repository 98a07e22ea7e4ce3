import { connection } from "../../net/connection";
import { setSecondGuest } from "../../net/identity";

export function playAsSecondGuest(second: boolean): void {
  setSecondGuest(second);
  connection.restart();
}
