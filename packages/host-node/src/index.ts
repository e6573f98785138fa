export { DiskFileSystem } from "./disk/disk-file-system.ts";
