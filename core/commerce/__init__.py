"""Products, resources, customers, orders and bookings."""
