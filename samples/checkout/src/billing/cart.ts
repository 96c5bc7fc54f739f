export interface Cart {
  id: string;
  taxRate: number;
  items: Array<{ sku: string; price: number; quantity: number }>;
}
