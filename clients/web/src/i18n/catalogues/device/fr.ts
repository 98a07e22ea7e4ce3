// The texts of notifications and of the installed site.
export default {} as const;
