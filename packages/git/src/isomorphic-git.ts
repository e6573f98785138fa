export { expandOid, writeObject } from "isomorphic-git";
