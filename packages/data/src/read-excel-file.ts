export { Unzip, UnzipInflate, zipSync } from "fflate";
export { default as readSheets } from "read-excel-file/universal";
